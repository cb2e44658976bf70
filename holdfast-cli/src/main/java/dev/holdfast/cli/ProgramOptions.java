package dev.holdfast.cli;

import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.workers.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the program is, and which Java it runs on. */
final class ProgramOptions {
  @Option(
      names = {"--class-path", "-cp"},
      paramLabel = "CP",
      description = "The program's jars and folders. They come before any recorded ones.")
  private List<String> classPaths = new ArrayList<>();

  @Option(
      names = "--java",
      paramLabel = "HOME",
      description = "The JDK to run the program's code on.")
  private @Nullable Path java;

  List<Path> classPath() throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String classPath : classPaths) {
      entries.addAll(ClassPathBuilder.entriesOf(classPath));
    }
    return entries;
  }

  @Nullable Jvm jvm() {
    return java == null ? null : Jvm.of(java);
  }
}
