package dev.holdfast.core.verify;

import static dev.holdfast.core.project.ModulePath.joinPaths;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.BadInput;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles for the program's Java: in this JVM if it is new enough, else with that JDK's javac. */
final class Javac {
  /**
   * @param category the name that {@code @SuppressWarnings} takes for it, if there is one
   */
  record Problem(Path file, int line, boolean isError, @Nullable String category, String message) {}

  private static final Pattern PROBLEM_LINE =
      Pattern.compile(
          "^(.*\\.java):(\\d+): (error|warning): ((?:\\[([\\w-]+)] )?.*)$", Pattern.MULTILINE);

  /** A Diagnostic shows its lint category only in its text, after the word for "warning". */
  private static final Pattern CATEGORY =
      Pattern.compile(".*?\\.java:\\d+: [^\\[\\n]{0,12}\\[([a-z-]+)] ");

  private final CompilerSettings settings;
  private final Path classes;
  private final List<String> options = new ArrayList<>();

  /**
   * @param sourcePath where to find the classes that the compiled files use
   */
  Javac(CompilerSettings settings, List<Path> classPath, List<Path> sourcePath, Path classes) {
    this.settings = settings;
    this.classes = classes;
    options.addAll(
        List.of("-proc:none", sourcePath.isEmpty() ? "-implicit:none" : "-implicit:class"));
    options.addAll(
        List.of("-Xmaxerrs", "100000", "-Xmaxwarns", "100000", "-XDshould-stop.ifError=FLOW"));
    // With no source path, sources that lie in the program's jars would be compiled too.
    options.addAll(
        List.of("-sourcepath", joinPaths(sourcePath.isEmpty() ? List.of(classes) : sourcePath)));
    options.addAll(List.of("-d", classes.toString(), "-cp", joinPaths(classPath)));
    options.addAll(settings.toOptions());
  }

  /** Writes class files only if it finds no error. */
  List<Problem> compile(List<Path> files) throws IOException {
    return settings.needsFork() ? fork(files) : inProcess(files);
  }

  private List<Problem> inProcess(List<Path> files) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new BadInput(
          "Holdfast is running on a Java that has no compiler.",
          "Name a JDK 17 or later in HOLDFAST_JAVA_HOME.");
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, UTF_8)) {
      Iterable<? extends JavaFileObject> sources = manager.getJavaFileObjectsFromPaths(files);
      boolean compiled =
          compiler
              .getTask(Writer.nullWriter(), manager, diagnostics, options, null, sources)
              .call();
      List<Problem> problems =
          diagnostics.getDiagnostics().stream()
              .filter(
                  d ->
                      d.getKind() != Diagnostic.Kind.NOTE
                          && d.getSource() != null
                          && d.getSource().getKind() == JavaFileObject.Kind.SOURCE)
              .map(
                  d ->
                      new Problem(
                          manager.asPath(d.getSource()),
                          (int) d.getLineNumber(),
                          d.getKind() == Diagnostic.Kind.ERROR,
                          findCategory(d),
                          d.getMessage(Locale.ROOT)))
              .toList();
      return explained(compiled, problems, diagnostics.getDiagnostics());
    }
  }

  private static @Nullable String findCategory(Diagnostic<?> diagnostic) {
    Matcher category = CATEGORY.matcher(diagnostic.toString());
    return category.lookingAt() ? category.group(1) : null;
  }

  private List<Problem> fork(List<Path> files) throws IOException {
    Path arguments = Files.createTempFile(classes.getParent(), "javac", ".txt");
    Files.write(
        arguments,
        Stream.concat(
                options.stream().filter(option -> !option.startsWith("-J")),
                files.stream().map(Path::toString))
            .map(word -> '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
            .toList());
    List<String> command =
        new ArrayList<>(
            List.of(
                settings.jvm().javac().toString(),
                "-J-Duser.language=en",
                "-J-Dstderr.encoding=UTF-8",
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "@" + arguments));
    options.stream().filter(option -> option.startsWith("-J")).forEach(command::add);
    Process javac = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(javac.getInputStream().readAllBytes(), UTF_8);
    List<Problem> problems =
        PROBLEM_LINE
            .matcher(output)
            .results()
            .map(
                e ->
                    new Problem(
                        Path.of(e.group(1)),
                        Integer.parseInt(e.group(2)),
                        e.group(3).equals("error"),
                        e.group(5),
                        e.group(4)))
            .toList();
    return explained(javac.onExit().join().exitValue() == 0, problems, output);
  }

  private static List<Problem> explained(boolean compiled, List<Problem> problems, Object output) {
    if (!compiled && problems.stream().noneMatch(Problem::isError)) {
      throw new BadInput(
          "The compiler cannot use the program's classes: " + output,
          "Check the class path, or name the program's JDK with --java.");
    }
    return problems;
  }
}
