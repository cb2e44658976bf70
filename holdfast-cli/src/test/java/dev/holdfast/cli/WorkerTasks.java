package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Task;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A task from the test resources, compiled for Java 8 so that it runs on every JDK. */
record WorkerTasks(Path classes, String name) {
  static final Installation INSTALLATION = Installation.at(Path.of("target/holdfast"));

  static Stream<Path> jdks() {
    return Stream.concat(Stream.of(Workspace.JDK), Workspace.otherJdks());
  }

  static WorkerTasks compile(Path classes, String name) throws IOException {
    Path text = Path.of("src/test/resources/guards", name + ".java.txt");
    String source = Files.copy(text, classes.resolve(name + ".java")).toString();
    String worker =
        INSTALLATION.workerClassPath().stream()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "--release", "8", "-nowarn", "-cp", worker, source))
        .isZero();
    return new WorkerTasks(classes, name);
  }

  Assignment assign(Path jdk, List<String> jvmOptions, Object... arguments) throws Exception {
    ClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
    Task task = (Task) loader.loadClass(name).getConstructors()[0].newInstance(arguments);
    return new Assignment(Jvm.of(jdk), new Job(task), jvmOptions, List.of(classes));
  }
}
