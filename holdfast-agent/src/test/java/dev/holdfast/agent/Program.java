package dev.holdfast.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.agent.recording.Capture;
import dev.holdfast.agent.recording.Recording;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A small program that tests compile and run in a real JVM, with the packaged agent or without. */
final class Program {
  static final Path AGENT = Path.of(System.getProperty("holdfast.agent"));
  static final Path OWN_JDK = Path.of(System.getProperty("java.home"));

  record Run(int status, String out, String err) {}

  final Path folder;
  final Path classes;
  private final Path sources;

  Program(Path folder) {
    this.folder = folder;
    classes = folder.resolve("classes");
    sources = folder.resolve("sources");
  }

  static Stream<Path> jdks() {
    String more = System.getenv().getOrDefault("HOLDFAST_TEST_JDKS", "");
    return Stream.concat(
        Stream.of(OWN_JDK),
        Arrays.stream(more.split(File.pathSeparator)).filter(s -> !s.isEmpty()).map(Path::of));
  }

  /** Compiles a folder of src/test/resources/programs for Java 8. */
  static Program named(String name, Path folder) throws IOException {
    return new Program(folder).compile(Path.of("src/test/resources/programs", name), "8");
  }

  Program source(String path, String text) throws IOException {
    Files.createDirectories(sources.resolve(path).getParent());
    Files.writeString(sources.resolve(path), text);
    return this;
  }

  Program compile(String release) throws IOException {
    return compile(sources, release);
  }

  private Program compile(Path from, String release) throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of("-g", "-proc:none", "--release", release, "-d", classes.toString()));
    try (Stream<Path> files = Files.walk(from)) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(words::add);
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler().run(null, null, errors, words.toArray(String[]::new));
    assertThat(status).as("%s", errors).isZero();
    return this;
  }

  static String agent(String options) {
    return "-javaagent:" + AGENT + (options.isEmpty() ? "" : "=" + options);
  }

  ProcessBuilder command(Path jdk, String... words) {
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(List.of(words));
    return new ProcessBuilder(command).directory(folder.toFile());
  }

  Run run(ProcessBuilder command) throws Exception {
    Path out = folder.resolve("out.txt");
    Path err = folder.resolve("err.txt");
    Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("the program ends").isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
  }

  /** Runs it plain and then recorded, and checks that the agent made no difference and no fault. */
  Recording recordUndisturbed(Path jdk, String options, String... words) throws Exception {
    Run plain = run(command(jdk, words));
    ProcessBuilder recorded = command(jdk, words);
    recorded.command().add(1, agent(options));
    assertThat(run(recorded)).isEqualTo(plain);
    assertThat(plain.out()).as("%s", plain).isNotEmpty();
    Recording recording = recording();
    assertThat(recording.counts().faults).as("%s", recording.failures()).isZero();
    return recording;
  }

  Path recordingFile() throws IOException {
    List<Path> files = Recording.filesIn(folder.resolve(".holdfast/recordings"));
    return files.get(files.size() - 1);
  }

  Recording recording() throws IOException {
    return Recording.read(recordingFile());
  }

  static List<Capture> capturesOf(Recording recording, String method) {
    return recording.captures().stream()
        .filter(capture -> (capture.call.owner + "#" + capture.call.name).endsWith(method))
        .toList();
  }

  static Capture captureOf(Recording recording, String method) {
    List<Capture> captures = capturesOf(recording, method);
    assertThat(captures).as("captures of %s", method).isNotEmpty();
    return captures.get(0);
  }
}
