package dev.holdfast.core.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One run of javac, such as an execution of Maven's compiler plugin.
 *
 * @param outputSubdirectory relative to the source set's class directory; usually empty
 */
public record CompilerRun(
    List<FileSet> sources,
    List<Path> processorPath,
    List<String> compilerOptions,
    Path javaHome,
    String outputSubdirectory) {

  /** The Java version of the sources, such as 8 or 17. Empty if it is left to the JDK. */
  public Optional<Integer> sourceLevel() {
    return SourceSet.findSourceLevel(compilerOptions);
  }

  public List<Path> listSourceFiles() throws IOException {
    List<Path> files = new ArrayList<>();
    for (FileSet set : sources) {
      set.files().stream().filter(file -> file.toString().endsWith(".java")).forEach(files::add);
    }
    return files;
  }
}
