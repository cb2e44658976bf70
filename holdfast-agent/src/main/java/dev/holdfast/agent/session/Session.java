package dev.holdfast.agent.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.agent.AgentOptions;
import dev.holdfast.agent.bridge.HoldfastHooks;
import dev.holdfast.agent.capture.Journal;
import dev.holdfast.agent.capture.Recorder;
import dev.holdfast.agent.jvm.CommandLine;
import dev.holdfast.agent.jvm.JdkAccess;
import dev.holdfast.agent.probe.Scope;
import dev.holdfast.agent.probe.Sites;
import dev.holdfast.agent.probe.Transformer;
import dev.holdfast.agent.recording.Launch;
import dev.holdfast.agent.recording.Recording;
import dev.holdfast.agent.recording.RecordingWriter;
import dev.holdfast.agent.rules.Rules;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;

/** One JVM's recording, from the options to the shutdown hook. */
final class Session {
  final File file;
  private final Journal journal;
  private final Recorder recorder;
  private final Transformer transformer;

  Session(AgentOptions options, JdkAccess jdk) throws IOException, ReflectiveOperationException {
    CommandLine command = new CommandLine(jdk.jvmOptions());
    Scope scope = new Scope(readRules(options), command.mainClass());
    Sites sites = new Sites();
    file = newFile(options.recordingsFolder());
    journal = new Journal(new RecordingWriter(file), command.launch(), scope.rulesForTests());
    recorder = new Recorder(sites, scope, journal, jdk);
    if (scope.mainClass == null || Launch.isTestRunner(scope.mainClass)) {
      recorder.mainCannotBeReplayed();
    }
    transformer =
        new Transformer(
            sites,
            scope,
            journal,
            new Runnable() {
              @Override
              public void run() {
                recorder.mainCannotBeReplayed();
              }
            });
  }

  void watch(Instrumentation instrumentation, boolean attached) {
    HoldfastHooks.listener = recorder;
    Runtime.getRuntime().addShutdownHook(new Finisher());
    new Ticker().start();
    // Able to retransform, it runs after coverage agents, which must see the original bytes.
    instrumentation.addTransformer(transformer, true);
    if (attached) {
      recorder.mainCannotBeReplayed();
      probeLoadedClasses(instrumentation);
    }
  }

  void setPaused(boolean paused) {
    recorder.setPaused(paused);
  }

  boolean isPaused() {
    return recorder.isPaused();
  }

  void flush() {
    journal.progress(true);
  }

  private void probeLoadedClasses(Instrumentation instrumentation) {
    List<Class<?>> included = new ArrayList<>();
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (transformer.needsProbes(loaded) && instrumentation.isModifiableClass(loaded)) {
        included.add(loaded);
      }
    }
    retransform(included, instrumentation);
  }

  // Each call stops the program, and one class that cannot be linked fails all that go with it.
  private void retransform(List<Class<?>> classes, Instrumentation instrumentation) {
    try {
      instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      if (classes.size() == 1) {
        journal.failure(classes.get(0).getName() + " has no probes: " + e);
      } else if (!classes.isEmpty()) {
        retransform(classes.subList(0, classes.size() / 2), instrumentation);
        retransform(classes.subList(classes.size() / 2, classes.size()), instrumentation);
      }
    }
  }

  private static Rules readRules(AgentOptions options) throws IOException {
    File source = options.rulesFile();
    byte[] bytes = new byte[source == null ? 0 : (int) source.length()];
    if (source != null) {
      try (DataInputStream in = new DataInputStream(new FileInputStream(source))) {
        in.readFully(bytes);
      }
    }
    return options.addPatternsTo(Rules.parse(new String(bytes, UTF_8)).toBuilder()).build();
  }

  /** Named by the time, so that recordings sort in the order of their runs. */
  private static File newFile(File folder) throws IOException {
    if (folder.mkdirs()) {
      try (OutputStream ignore = new FileOutputStream(new File(folder, ".gitignore"))) {
        ignore.write("*\n".getBytes(UTF_8));
      }
    }
    try {
      for (long stamp = System.currentTimeMillis(); ; stamp++) {
        File candidate = new File(folder, stamp + Recording.EXTENSION);
        if (candidate.createNewFile()) {
          return candidate;
        }
      }
    } catch (IOException e) {
      throw new IOException("cannot write to " + folder + ": " + e.getMessage(), e);
    }
  }

  /** The JVM's own group, where a program that counts its threads does not look. */
  private static ThreadGroup systemGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  private final class Finisher extends Thread {
    Finisher() {
      super(systemGroup(), "holdfast-finish");
    }

    @Override
    public void run() {
      recorder.finish();
    }
  }

  private final class Ticker extends Thread {
    Ticker() {
      super(systemGroup(), "holdfast-agent");
      setDaemon(true);
    }

    @Override
    public void run() {
      while (true) {
        try {
          Thread.sleep(Recorder.TICK_MILLIS);
        } catch (InterruptedException e) {
          // A program that interrupts every thread does not mean to stop its recording.
        }
        recorder.tick();
      }
    }
  }
}
