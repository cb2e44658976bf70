package dev.holdfast.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.ResultFormat;
import dev.holdfast.core.pipeline.Output;
import dev.holdfast.core.pipeline.Summary;
import dev.holdfast.core.pipeline.SummaryJson;
import dev.holdfast.core.pipeline.SummaryText;
import dev.holdfast.core.project.UserBuild;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.write.TestFolder;
import dev.holdfast.worker.protocol.Framework;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that writes tests. */
final class OutputOptions {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Write sources to DIR/java and data to DIR/resources (default: each module's tests, or src/test).")
  private @Nullable Path out;

  @Option(
      names = "--framework",
      paramLabel = "NAME",
      description = "junit5 or junit4 (default: the module's, or junit5).")
  private @Nullable Framework framework;

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the summary as JSON.")
  @ResultFile(ResultFormat.JSON)
  private @Nullable Path json;

  @Option(
      names = "--no-new-dependencies",
      description = "Write only tests whose libraries their module already has.")
  private boolean noNewDependencies;

  @Mixin private BuildOptions builds = new BuildOptions();

  /** Fails at once if one of the places cannot be written. */
  Output open(Settings settings, ProgramOptions program) throws IOException {
    Path root = out == null ? settings.record().out() : out;
    Framework given = framework == null ? settings.record().framework() : framework;
    Optional<UserBuild> build =
        root == null && program.classPath().isEmpty() ? builds.find(settings) : Optional.empty();
    if (build.isPresent()) {
      return Output.into(build.get(), given, !noNewDependencies);
    } else if (noNewDependencies) {
      throw new BadInput(
          "--no-new-dependencies needs a build to ask.",
          "Run it beside a pom.xml or build.gradle, without --out or --class-path.");
    }
    Path folder = root == null ? settings.folder().resolve("src/test") : root;
    return new Output(
        new TestFolder(folder.toAbsolutePath().normalize()),
        given == null ? Framework.JUNIT5 : given);
  }

  BuildOptions builds() {
    return builds;
  }

  void report(Summary summary, PrintStream stream) {
    report(SummaryText.lines(summary), SummaryJson.of(summary), stream);
  }

  void report(List<String> lines, JsonNode data, PrintStream stream) {
    lines.forEach(stream::println);
    if (json != null) {
      AtomicFiles.write(json, data.toPrettyString() + "\n");
    }
  }
}
