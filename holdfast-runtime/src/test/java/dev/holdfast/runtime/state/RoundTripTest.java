package dev.holdfast.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Objects are taken where java.base is open, as in the agent, and rebuilt where it is closed. */
class RoundTripTest {
  private static final String SAMPLES = "dev/holdfast/runtime/state/java8";
  private static final String OPENED =
      "java.io java.lang java.net java.text java.time.format java.util java.util.concurrent"
          + " java.util.concurrent.atomic sun.nio.cs";

  @TempDir static Path classes;

  @BeforeAll
  static void compileForJava8() throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("--release", "8", "-nowarn", "-encoding", "UTF-8"));
    arguments.addAll(List.of("-proc:none", "-d", classes.toString(), "-cp", classPath()));
    try (Stream<Path> sources = Files.list(Path.of("src/test/java", SAMPLES))) {
      sources.forEach(source -> arguments.add(source.toString()));
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
  }

  static Stream<String> jdks() {
    String further = System.getenv().getOrDefault("HOLDFAST_TEST_JDKS", "");
    return Stream.concat(
        Stream.of(System.getProperty("java.home")),
        Stream.of(further.split(File.pathSeparator)).filter(home -> !home.isEmpty()));
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void rebuiltObjectsBehaveLikeTheOriginalsAndTakingRunsNoProgramCode(
      String jdk, @TempDir Path states) throws Exception {
    List<String> opens = new ArrayList<>();
    for (String name : OPENED.split(" ")) {
      opens.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
    boolean hasModules = Files.exists(Path.of(jdk, "lib", "modules"));

    assertThat(run(jdk, hasModules ? opens : List.of(), "take", states)).isEqualTo("done");
    assertThat(run(jdk, List.of(), "rebuild", states)).isEqualTo("done");
  }

  private static String run(String jdk, List<String> options, String step, Path states)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(Path.of(jdk, "bin", "java").toString()));
    command.addAll(options);
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", classes + File.pathSeparator + classPath()));
    command.addAll(List.of(SAMPLES.replace('/', '.') + ".RoundTrip", step, states.toString()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  private static String classPath() {
    return System.getProperty("java.class.path");
  }
}
