package dev.holdfast.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Makes Maven compile every source, as its compilers go by timestamps and miss inlined constants.
 */
final class Recompilation {
  private Recompilation() {}

  /** Deletes no class file without a source: a step that unpacked it may not run again. */
  static void force(MavenProject project, List<MojoExecution> steps) throws IOException {
    deleteClassFiles(project.getCompileSourceRoots(), project.getBuild().getOutputDirectory());
    deleteClassFiles(
        project.getTestCompileSourceRoots(), project.getBuild().getTestOutputDirectory());
    for (MojoExecution step : steps) {
      // AspectJ's plugin does not notice that its output is gone.
      Xpp3Dom force =
          step.getConfiguration() == null
              ? null
              : step.getConfiguration().getChild("forceAjcCompile");
      if (force != null) {
        force.setValue("true");
      }
    }
  }

  private static void deleteClassFiles(List<String> sourceRoots, String outputDirectory)
      throws IOException {
    for (String sourceRoot : sourceRoots) {
      Path root = Paths.get(sourceRoot);
      if (Files.isDirectory(root)) {
        try (Stream<Path> files = Files.walk(root)) {
          for (Path file : files.collect(Collectors.toList())) {
            String name = root.relativize(file).toString();
            if (name.endsWith(".java")) {
              Files.deleteIfExists(Paths.get(outputDirectory, name.replaceFirst("java$", "class")));
            }
          }
        }
      }
    }
  }
}
