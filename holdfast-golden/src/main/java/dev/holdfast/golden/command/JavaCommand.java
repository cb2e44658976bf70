package dev.holdfast.golden.command;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A {@code java} command with no option but its class path.
 *
 * @param mainClass empty for {@code -jar}
 */
public record JavaCommand(
    String java, List<String> classPath, String mainClass, List<String> arguments) {
  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
  private static final Set<String> CLASS_PATH_OPTIONS = Set.of("-cp", "-classpath", "--class-path");

  public static boolean startsJava(Invocation invocation) {
    String program = invocation.words().get(0);
    return program.equals("java") || (program.startsWith("/") && program.endsWith("/java"));
  }

  /** Empty unless a warm JVM could stand in for this command. */
  public static Optional<JavaCommand> of(Invocation invocation) {
    List<String> words = invocation.words();
    if (!startsJava(invocation)
        || words.size() < 3
        || OPTION_VARIABLES.stream().anyMatch(System.getenv()::containsKey)) {
      return Optional.empty();
    }
    JavaCommand command = null;
    if (words.get(1).equals("-jar")) {
      command =
          new JavaCommand(words.get(0), List.of(words.get(2)), "", words.subList(3, words.size()));
    } else if (CLASS_PATH_OPTIONS.contains(words.get(1))
        && words.size() > 3
        && isClassName(words.get(3))) {
      List<String> classPath =
          Stream.of(words.get(2).split(File.pathSeparator, -1))
              .flatMap(JavaCommand::expand)
              .toList();
      command =
          new JavaCommand(words.get(0), classPath, words.get(3), words.subList(4, words.size()));
    }
    // A relative entry lies in the scratch folder, where classes differ from case to case.
    return Optional.ofNullable(command)
        .filter(
            plain ->
                !plain.classPath.isEmpty()
                    && plain.classPath.stream().allMatch(entry -> entry.startsWith("/")))
        .filter(
            plain ->
                plain.arguments.stream()
                    .noneMatch(word -> word.startsWith("/dev/") || word.startsWith("/proc/")));
  }

  private static boolean isClassName(String word) {
    return !word.isEmpty()
        && Character.isJavaIdentifierStart(word.charAt(0))
        && !word.endsWith(".java");
  }

  private static Stream<String> expand(String entry) {
    File[] jars =
        entry.startsWith("/") && entry.endsWith("/*")
            ? new File(entry)
                .getParentFile()
                .listFiles((folder, name) -> name.endsWith(".jar") || name.endsWith(".JAR"))
            : null;
    return jars == null ? Stream.of(entry) : Stream.of(jars).map(File::getPath);
  }
}
