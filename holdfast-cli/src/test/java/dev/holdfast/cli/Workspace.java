package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** A user's folder, with a program in it to record. */
record Workspace(Path root) {
  static final Path JDK = Path.of(System.getProperty("java.home"));
  static final String JAVA = JDK.resolve("bin/java").toString();

  /** The JDKs to try besides the one that runs the tests. */
  static Stream<Path> otherJdks() {
    return Stream.of(
            System.getenv().getOrDefault("HOLDFAST_TEST_JDKS", "").split(File.pathSeparator))
        .filter(home -> !home.isEmpty())
        .map(Path::of);
  }

  Path write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Compiles sources, given by path, for Java 8 unless they are a module. */
  Path compile(String into, Map<String, String> sources, String... options) throws IOException {
    String release = sources.containsKey("module-info.java") ? "17" : "8";
    List<String> words = new ArrayList<>(List.of("-g", "-proc:none", "--release", release));
    words.addAll(List.of(options));
    words.addAll(List.of("-d", root.resolve(into).toString()));
    for (Map.Entry<String, String> source : sources.entrySet()) {
      words.add(write("sources/" + source.getKey(), source.getValue()).toString());
    }
    tool("javac", words.toArray(String[]::new));
    return root.resolve(into);
  }

  Path jar(String name, Path content, String manifest) throws IOException {
    Path jar = root.resolve(name);
    Files.createDirectories(jar.getParent());
    String manifestFile = write("manifest.txt", manifest).toString();
    tool("jar", "cfm", jar.toString(), manifestFile, "-C", content.toString(), ".");
    return jar;
  }

  /** Runs Holdfast. The words are split at spaces, and "java" is this JVM's. */
  Cli.Result holdfast(String words) {
    return Cli.run(command(words));
  }

  ProcessBuilder command(String words) {
    return Cli.command(
        root,
        Stream.of(words.split(" "))
            .map(word -> word.equals("java") ? JAVA : word)
            .toArray(String[]::new));
  }

  /** The text of each file below a folder, by relative path. */
  Map<String, String> filesIn(String folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> tree = Files.walk(root.resolve(folder))) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        files.put(root.resolve(folder).relativize(file).toString(), Files.readString(file));
      }
    }
    return files;
  }

  /** All the written tests, with each run of white space as one space. */
  String testsOnOneLine() throws IOException {
    return String.join("", filesIn("src/test/java").values())
        .replaceAll("\\s+", " ")
        .replace("( ", "(");
  }

  private static void tool(String name, String... words) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status = ToolProvider.findFirst(name).orElseThrow().run(writer, writer, words);
    assertThat(status).as(output.toString()).isZero();
  }
}
