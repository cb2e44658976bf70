package dev.holdfast.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tests that Holdfast wrote into a workspace, run on plain JUnit and Mockito. */
record WrittenTests(Workspace workspace, String testPackage, String runtime, String classPath) {
  private static final Path RUNNER = Path.of("src/test/resources/effects/Runner.java");
  private static final String LIBRARIES =
      "(junit-(jupiter|platform)|opentest4j|apiguardian|mockito|byte-buddy|objenesis).*";

  static WrittenTests compile(
      Workspace workspace, String testPackage, String program, String... options)
      throws IOException {
    String runtime = workspace.holdfast("classpath").out().strip();
    String libraries = runtime + File.pathSeparator + libraries();
    Map<String, String> tests = workspace.filesIn("src/test/java");
    tests.keySet().removeIf(name -> !name.startsWith(testPackage.replace('.', '/')));
    tests.put("Runner.java", Files.readString(RUNNER));
    List<String> words = new ArrayList<>(List.of(options));
    words.addAll(List.of("-cp", program + File.pathSeparator + libraries));
    Path classes = workspace.compile("tests", tests, words.toArray(String[]::new));
    return new WrittenTests(
        workspace, testPackage, runtime, classes + File.pathSeparator + libraries);
  }

  /** Each test's status and name, from a run in the empty folder "elsewhere". */
  List<String> run(Path jdk, String program, String... options) throws IOException {
    ProcessBuilder java =
        new ProcessBuilder(jdk.resolve("bin/java").toString(), "-XX:TieredStopAtLevel=1");
    java.command().addAll(List.of(options));
    java.command()
        .addAll(List.of("-cp", program + File.pathSeparator + classPath, "Runner", testPackage));
    java.directory(Files.createDirectories(workspace.root().resolve("elsewhere")).toFile());
    return Cli.run(java).out().lines().filter(line -> line.matches("[A-Z]+ .*")).toList();
  }

  private static String libraries() throws IOException {
    try (Stream<Path> files = Files.walk(Cli.ROOT.resolve("holdfast-cli/target/holdfast"))) {
      return files
          .filter(file -> file.getFileName().toString().matches(LIBRARIES))
          .map(Path::toString)
          .collect(Collectors.joining(File.pathSeparator));
    }
  }
}
