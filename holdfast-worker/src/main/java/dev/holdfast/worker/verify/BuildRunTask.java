package dev.holdfast.worker.verify;

import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.nio.file.Paths;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs test classes as a build does: in the system class loader, under the JUnit settings that it
 * finds there, and with the Tape attached as late as a build can attach it. It needs an {@link
 * dev.holdfast.worker.host.IsolatedWorker}. Each test gets one {@link Ran}, or more if it fails.
 */
public final class BuildRunTask implements Task {
  private static final long serialVersionUID = 1L;
  private static final String SETUP_UNIT = "setting up JUnit";

  /** Where the runtime and Mockito look for an agent before they start a process to attach one. */
  private static final String[] AGENT_HOLDERS = {
    "dev.holdfast.runtime.shaded.bytebuddy.agent.Installer", "net.bytebuddy.agent.Installer"
  };

  /** Tests that run once before any test has attached the Tape. */
  public final Set<String> testsBeforeAttach = new TreeSet<>();

  /** Classes that are initialized before that too, as a user's own test might do. */
  public final Set<String> classesBeforeAttach = new TreeSet<>();

  /** The directory that the scratch directory mirrors. */
  public @Nullable String workingDirectory;

  public boolean attachesAtStart;

  /** Whether a failure's message could show a secret among the build's settings. */
  public boolean hidesMessages;

  private final Set<String> tests;

  public BuildRunTask(Set<String> tests) {
    this.tests = new TreeSet<>(tests);
  }

  @Override
  public void run(Job job, Consumer<Message> controller)
      throws InterruptedException, ExecutionException {
    // A worker's own thread has a far larger stack than a build's.
    FutureTask<Boolean> run = new FutureTask<>(() -> runAll(job, controller), true);
    new Thread(run, "main").start();
    run.get();
  }

  private void runAll(Job job, Consumer<Message> controller) {
    Set<String> reported = ConcurrentHashMap.newKeySet();
    Consumer<Ran> report =
        ran -> {
          if (tests.contains(ran.test) && reported.add(ran.test)) {
            controller.accept(explain(ran));
          }
        };
    String problem = "JUnit or an extension hung or ended the JVM";
    if (!job.lost.contains(SETUP_UNIT)) {
      try {
        announce(SETUP_UNIT, controller);
        prepareJvm(job);
        initializeClasses(job, controller);
        Consumer<Ran> reportFailure =
            ran -> {
              if (ran.failure != null) {
                report.accept(ran);
              }
            };
        launch(job, controller, testsBeforeAttach::contains, reportFailure);
        problem =
            Objects.toString(launch(job, controller, test -> true, report), "JUnit did not run it");
      } catch (ReflectiveOperationException
          | RuntimeException
          | LinkageError
          | ServiceConfigurationError e) {
        problem = JUnitPlatform.getRootCause(e).toString();
      }
    }
    for (String test : tests) {
      if (!job.lost.contains(test)) {
        report.accept(new Ran(test, DropReason.UNSTABLE, -1, problem));
      }
    }
  }

  private Ran explain(Ran ran) {
    boolean isHidden = hidesMessages && ran.failure == DropReason.UNSTABLE;
    String detail = isHidden ? ran.detail.replaceFirst("(?s):.*", "") : ran.detail;
    DropReason reason =
        ran.failure == DropReason.UNSTABLE ? DropReason.FAILS_IN_BUILD : ran.failure;
    return new Ran(ran.test, reason, ran.line, detail);
  }

  private void prepareJvm(Job job) throws ReflectiveOperationException {
    System.setProperty("java.class.path", String.join(File.pathSeparator, job.classPath));
    if (workingDirectory != null && new File(workingDirectory).isDirectory()) {
      Scratch.mirror(Paths.get(workingDirectory));
    }
    for (String holder : AGENT_HOLDERS) {
      callPremain(holder);
    }
    if (attachesAtStart) {
      callPremain("dev.holdfast.runtime.tape.TapeAgent");
    }
  }

  private static void callPremain(String className) throws ReflectiveOperationException {
    Class.forName(className, true, ClassLoader.getSystemClassLoader())
        .getMethod("premain", String.class, Instrumentation.class)
        .invoke(null, "", Host.instrumentation());
  }

  private void initializeClasses(Job job, Consumer<Message> controller) {
    for (String className : classesBeforeAttach) {
      if (!job.lost.contains(className)) {
        announce(className, controller);
        try {
          Class.forName(className, true, ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException | Error failsItsTestsToo) {
          // The tests of that class report it.
        }
      }
    }
  }

  /** Returns the last failure outside a test, if there was one. */
  private @Nullable Throwable launch(
      Job job, Consumer<Message> controller, Predicate<String> isSelected, Consumer<Ran> outcomes)
      throws ReflectiveOperationException {
    announce(SETUP_UNIT, controller);
    Set<String> classNames = new TreeSet<>();
    tests.stream().filter(isSelected).map(JUnitPlatform::getClassName).forEach(classNames::add);
    return JUnitPlatform.runClasses(
        job.framework,
        classNames,
        isSelected.and(test -> !job.lost.contains(test)),
        controller,
        outcomes);
  }

  private static void announce(String unit, Consumer<Message> controller) {
    controller.accept(new Message.Started(unit, unit, OutcomeListener.TIMEOUT_MILLIS));
  }
}
