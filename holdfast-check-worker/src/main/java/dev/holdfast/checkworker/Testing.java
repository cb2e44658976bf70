package dev.holdfast.checkworker;

import dev.holdfast.checkworker.protocol.Line;
import dev.holdfast.checkworker.protocol.RunClass;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Runs test classes, and answers for one even if it hangs or calls System.exit. */
final class Testing {
  private static final long WATCH_MILLIS = 100;

  private final Line line;
  private final Output output = new Output();
  private final boolean hasPlatform = exists("org.junit.platform.launcher.core.LauncherFactory");
  private final boolean hasVintage = exists("org.junit.vintage.engine.VintageTestEngine");
  private final boolean hasJUnit4 = exists("org.junit.runner.JUnitCore");
  private @Nullable PlatformTests platform;
  private @Nullable ClassRun current;

  Testing(Line line) {
    this.line = line;
    System.setOut(new PrintStream(output, true));
    System.setErr(new PrintStream(output, true));
    Runtime.getRuntime().addShutdownHook(new Thread(this::answerForExit, "holdfast exit hook"));
    CheckWorker.daemon("holdfast deadline", this::watchTheClock);
  }

  void run(RunClass request) throws IOException {
    Probes.makeRoomFor(request.probeCount);
    ProbeAgent.folders = request.folders;
    ProjectLoader loader = request.isolated ? new ProjectLoader(request.folders) : null;
    Runnable restore = loader == null ? () -> {} : enter(loader);
    ClassRun run = new ClassRun(request, output, loader);
    synchronized (this) {
      current = run;
    }
    try {
      runFrameworks(Class.forName(request.className, false, ProbeAgent.testLoader), request, run);
    } catch (ClassNotFoundException | RuntimeException | Error e) {
      run.failOutsideTests(e);
    }
    Thread.interrupted();
    restore.run();
    answer(run);
  }

  private void runFrameworks(Class<?> testClass, RunClass request, ClassRun run) {
    boolean runsPlatform = hasPlatform && request.runsPlatform;
    if (runsPlatform) {
      platform = platform == null ? new PlatformTests() : platform;
      platform.run(testClass, request, run);
    }
    String vintage = "junit-vintage";
    boolean includesVintage =
        (request.includeEngines.isEmpty() || request.includeEngines.contains(vintage))
            && !request.excludeEngines.contains(vintage);
    boolean needsOwnRunner = !runsPlatform || (!hasVintage && includesVintage);
    if (hasJUnit4 && request.runsJUnit4 && needsOwnRunner) {
      JUnit4Tests.run(testClass, request, run);
    }
  }

  /** Returns what undoes the settings that tests most often leave changed. */
  private static Runnable enter(ProjectLoader loader) {
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    Locale format = Locale.getDefault(Locale.Category.FORMAT);
    Properties properties = (Properties) System.getProperties().clone();
    InputStream in = System.in;
    PrintStream out = System.out;
    PrintStream err = System.err;
    ProbeAgent.testLoader = loader;
    Thread.currentThread().setContextClassLoader(loader);
    return () -> {
      Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
      Locale.setDefault(Locale.Category.FORMAT, format);
      System.setProperties(properties);
      System.setIn(in);
      System.setOut(out);
      System.setErr(err);
    };
  }

  private synchronized void answer(ClassRun run) throws IOException {
    if (current == run) {
      current = null;
      line.send(run.finish());
    }
  }

  private void watchTheClock() {
    while (true) {
      CheckWorker.pause(WATCH_MILLIS);
      synchronized (this) {
        if (current != null && current.isOverdue()) {
          cutShort(current, current.overdueMessage(), current.thread().getStackTrace());
          Runtime.getRuntime().halt(1);
        }
      }
    }
  }

  private synchronized void answerForExit() {
    if (current == null) {
      return;
    }
    for (StackTraceElement[] frames : Thread.getAllStackTraces().values()) {
      for (int i = 0; i < frames.length; i++) {
        if (frames[i].getClassName().equals("java.lang.Runtime")
            && frames[i].getMethodName().equals("exit")) {
          cutShort(current, "called System.exit", Arrays.copyOfRange(frames, i + 1, frames.length));
          return;
        }
      }
    }
  }

  private void cutShort(ClassRun run, String message, StackTraceElement[] frames) {
    run.cutShort(message, frames);
    try {
      answer(run);
    } catch (IOException controllerIsGone) {
      // Nobody is left to tell.
    }
  }

  /** A test that timed out by its own rule leaves its loop spinning. */
  static boolean leftAThreadRunning() {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getContextClassLoader() instanceof ProjectLoader
          && thread.getState() == Thread.State.RUNNABLE) {
        return true;
      }
    }
    return false;
  }

  private static boolean exists(String className) {
    return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
  }
}
