package dev.holdfast.core.project;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Sources that are compiled together.
 *
 * @param outputs where the build tool would put the result, classes first. Other class paths name
 *     this set by one of them, whether or not it has been built
 * @param compilerOptions javac's options other than paths; those for its JVM start with -J. With
 *     several runs, these and the processor path are those of the default one
 * @param compilerRuns each run of javac that the build makes for this set, in order
 */
public record SourceSet(
    String name,
    List<FileSet> sources,
    List<FileSet> resources,
    List<Path> outputs,
    List<Path> classPath,
    List<Path> processorPath,
    List<String> compilerOptions,
    List<CompilerRun> compilerRuns) {

  /** The Java version of the sources, such as 8 or 17. Empty if it is left to the JDK. */
  public Optional<Integer> sourceLevel() {
    return findSourceLevel(compilerOptions);
  }

  static Optional<Integer> findSourceLevel(List<String> options) {
    return findOption(options, "--release")
        .or(() -> findOption(options, "-source"))
        .map(level -> Integer.valueOf(level.replaceFirst("^1\\.", "")));
  }

  /** The source files, by the name of the class that each is named after. */
  Map<String, Path> classes() throws IOException {
    Map<String, Path> classes = new TreeMap<>();
    for (FileSet set : sources) {
      for (Path file : set.files()) {
        String name = set.nameOf(file);
        if (name.endsWith(".java") && !name.contains("-")) {
          classes.put(name.replaceFirst("\\.java$", "").replace('/', '.'), file);
        }
      }
    }
    return classes;
  }

  /** The outputs that compiling alone fills. */
  public List<Path> outputFolders() {
    return outputs.stream().filter(path -> !path.toString().endsWith(".jar")).toList();
  }

  public Charset encoding() {
    return findOption(compilerOptions, "-encoding")
        .map(Charset::forName)
        .orElse(StandardCharsets.UTF_8);
  }

  private static Optional<String> findOption(List<String> options, String option) {
    int at = options.lastIndexOf(option);
    return at < 0 ? Optional.empty() : options.stream().skip(at + 1L).findFirst();
  }
}
