package dev.holdfast.cli;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.project.UserBuild;
import dev.holdfast.core.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say which code a command is about. */
final class PatternOptions {
  @Option(
      names = "--include",
      paramLabel = "PATTERN",
      description =
          "A package, a class, Class#method or a glob. Repeatable (default: the project's own packages).")
  private List<String> includes = new ArrayList<>();

  @Option(names = "--exclude", paramLabel = "PATTERN", description = "Leave these out. Repeatable.")
  private List<String> excludes = new ArrayList<>();

  /** Where nothing says what to record, the build does, if there is one. */
  Rules rulesToRecord(Settings settings, BuildOptions builds) throws IOException {
    Rules rules = rules(settings);
    UserBuild build = rules.includes().isEmpty() ? builds.find(settings).orElse(null) : null;
    return build == null || build.marksWhatToRecord() ? rules : build.orOwnPackages(rules);
  }

  Rules rules(Settings settings) {
    return settings.rules(includes, excludes);
  }
}
