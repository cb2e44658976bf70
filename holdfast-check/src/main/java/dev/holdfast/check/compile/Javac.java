package dev.holdfast.check.compile;

import dev.holdfast.check.jvm.WorkerProcess;
import dev.holdfast.checkworker.protocol.Compile;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.workers.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The project's compilers, each started on first use and then kept warm. */
final class Javac implements AutoCloseable {
  // English, because errors are read back. The first tier warms up in a few files.
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-Xms128m",
          "-Xss4m",
          "-Duser.language=en");

  private record Kind(Jvm jvm, List<String> jvmOptions) {}

  private final Path root;
  private final Path logs;
  private final Map<Kind, WorkerProcess> workers = new HashMap<>();

  Javac(Path root, Path logs) {
    this.root = root;
    this.logs = logs;
  }

  /** Takes the options as javac's command line would, those with -J included. */
  Compile.Done run(Jvm jvm, Compile request) throws IOException {
    List<String> jvmOptions = new ArrayList<>(JVM_OPTIONS);
    request.options.stream()
        .filter(option -> option.startsWith("-J"))
        .forEach(option -> jvmOptions.add(option.substring(2)));
    request.options.removeIf(option -> option.startsWith("-J"));
    int release = request.options.indexOf("--release");
    if (jvm.feature() == 8 && release >= 0) {
      // As Maven does for the one JDK that lacks the option.
      request.options.set(release, "-source");
      request.options.addAll(List.of("-target", request.options.get(release + 1)));
    }
    Kind kind = new Kind(jvm, jvmOptions);
    WorkerProcess worker = workers.get(kind);
    if (worker == null) {
      jvm.javac();
      Path log = logs.resolve("javac-" + workers.size() + ".log");
      worker =
          new WorkerProcess(
              new WorkerProcess.Launch(jvm, jvmOptions, List.of(), root, Map.of(), log));
      workers.put(kind, worker);
    }
    try {
      return worker.ask(request, Compile.Done.class);
    } catch (IOException e) {
      workers.remove(kind);
      throw new BadInput(
          "The compiler " + worker.lastWords(), "Look for a processor that exits or fails.", e);
    }
  }

  boolean isRunning() {
    return !workers.isEmpty();
  }

  boolean isWornOut() {
    return workers.values().stream().anyMatch(WorkerProcess::isWornOut);
  }

  /** Ends the workers. The next run starts new ones. */
  @Override
  public void close() {
    workers.values().forEach(WorkerProcess::close);
    workers.clear();
  }
}
