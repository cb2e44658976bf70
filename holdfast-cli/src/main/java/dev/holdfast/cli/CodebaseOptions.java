package dev.holdfast.cli;

import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.report.ReportSettings;
import dev.holdfast.report.model.Codebase;
import dev.holdfast.report.model.Knowledge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that report and why share. */
final class CodebaseOptions {
  @Option(
      names = "--sources",
      paramLabel = "PATH",
      split = "${sys:path.separator}",
      description = "Folders or jars of sources. Default: those found in the project.")
  private List<Path> sources = new ArrayList<>();

  @Option(
      names = {"--class-path", "-cp"},
      paramLabel = "CP",
      description = "The program's jars and folders, if they have moved.")
  private List<String> classPaths = new ArrayList<>();

  Codebase open(Knowledge knowledge, Settings settings) throws IOException {
    List<Path> classPath = new ArrayList<>();
    for (String each : classPaths) {
      classPath.addAll(ClassPathBuilder.entriesOf(each));
    }
    List<Path> roots = sources.isEmpty() ? ReportSettings.in(settings).sources() : sources;
    Codebase code = new Codebase(knowledge, classPath, roots);
    knowledge.warnings().forEach(warning -> System.err.println("holdfast: " + warning));
    return code;
  }
}
