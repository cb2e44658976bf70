package dev.holdfast.core.workers;

import dev.holdfast.worker.guard.ScratchFolder;
import dev.holdfast.worker.host.IsolatedWorker;
import dev.holdfast.worker.host.WorkerMain;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The command line and environment of a worker. */
final class WorkerCommand {
  private static final List<String> DEFAULTS =
      List.of(
          "-Xms64m",
          "-Xmx1g",
          "-Xshare:auto",
          // A killed JVM would leave its counters behind in the system's temporary folder.
          "-XX:-UsePerfData",
          // Hot code would otherwise throw exceptions without a message or a stack trace.
          "-XX:-OmitStackTraceInFastThrow",
          "-Dfile.encoding=UTF-8");

  /** They could add agents that run before the guards. */
  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS");

  private WorkerCommand() {}

  static ProcessBuilder of(
      Installation installation, Assignment assignment, Path folder, Path scratch)
      throws IOException {
    List<String> words = new ArrayList<>();
    words.add(assignment.jvm().java().toString());
    String classPath =
        Stream.concat(installation.workerClassPath().stream(), assignment.classPath().stream())
            .map(entry -> entry.toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    boolean isIsolated = assignment.isolatesWorker();
    Path agent = isIsolated ? writeIsolatingAgent(folder) : installation.workerJar();
    // The option's path ends at the first "=", which the project's own path may contain.
    words.add("-javaagent:" + (isIsolated ? scratch.relativize(agent) + "=" + classPath : agent));
    words.addAll(DEFAULTS);
    if (assignment.jvmOptions().stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
      words.add("-XX:+UseSerialGC");
    }
    assignment.jvmOptions().stream()
        .filter(option -> !option.startsWith("-Djdk.net.usePlain"))
        .forEach(words::add);
    // On Linux, having no display is enough, and no test comes to rest on the property.
    if (!System.getProperty("os.name").equals("Linux")) {
      words.add("-Djava.awt.headless=true");
    }
    words.add("-Duser.dir=" + scratch);
    words.add("-Djava.io.tmpdir=" + scratch.resolve(ScratchFolder.TEMP));
    words.add("-Duser.home=" + scratch.resolve(ScratchFolder.HOME));
    words.add("-cp");
    words.add(isIsolated ? agent.toString() : classPath);
    words.add((isIsolated ? IsolatedWorker.class : WorkerMain.class).getName());
    words.add(folder.toString());
    ProcessBuilder builder = new ProcessBuilder(words).directory(scratch.toFile());
    assignment
        .job()
        .buildSettings
        .variables
        .forEach((name, value) -> builder.environment().compute(name, (key, inherited) -> value));
    builder.environment().keySet().removeAll(OPTION_VARIABLES);
    builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY"));
    return builder;
  }

  private static Path writeIsolatingAgent(Path directory) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", IsolatedWorker.class.getName());
    attributes.putValue("Can-Retransform-Classes", "true");
    attributes.putValue("Can-Redefine-Classes", "true");
    String entryName = IsolatedWorker.class.getName().replace('.', '/') + ".class";
    Path file = directory.resolve("agent.jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest);
        InputStream classFile = IsolatedWorker.class.getResourceAsStream("/" + entryName)) {
      jar.putNextEntry(new JarEntry(entryName));
      classFile.transferTo(jar);
    }
    return file;
  }
}
