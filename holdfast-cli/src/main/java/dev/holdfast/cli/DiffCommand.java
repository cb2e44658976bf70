package dev.holdfast.cli;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.check.Revisions;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Progress;
import dev.holdfast.core.ResultFormat;
import dev.holdfast.core.diff.Comparison;
import dev.holdfast.core.diff.Differ;
import dev.holdfast.core.diff.Side;
import dev.holdfast.core.explore.Explorer;
import dev.holdfast.core.pipeline.Effort;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "diff",
    description =
        "Show calls that behave differently in two builds, or on two JDKs. Status 1 means that there are some, and 4 that a change was not compared.")
final class DiffCommand implements Callable<Integer> {
  @Option(names = "--old", paramLabel = "CP", description = "The old build's jars and folders.")
  private @Nullable String old;

  @Option(names = "--new", paramLabel = "CP", description = "The new build's.")
  private @Nullable String fresh;

  @Option(
      names = "--since",
      paramLabel = "GIT-REF",
      description =
          "Compile this project as it was at that commit and as it is now, and compare those.")
  private @Nullable String since;

  @Option(
      names = {"--class-path", "-cp"},
      paramLabel = "CP",
      description = "Jars and folders that both sides share.")
  private List<String> shared = new ArrayList<>();

  @Option(names = "--old-java", paramLabel = "HOME", description = "The JDK for the old side.")
  private @Nullable Path oldJava;

  @Option(names = "--new-java", paramLabel = "HOME", description = "The JDK for the new side.")
  private @Nullable Path newJava;

  @Option(
      names = "--all",
      description = "Compare the included methods whose code has not changed, too.")
  private boolean all;

  @Option(
      names = "--json",
      paramLabel = "FILE",
      description = "Also write the result there as JSON.")
  @ResultFile(ResultFormat.JSON)
  private @Nullable Path json;

  @Mixin private PatternOptions patterns = new PatternOptions();
  @Mixin private EffortOptions efforts = new EffortOptions();

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Try so many Scenarios for each changed class, in each build.")
  private @Nullable Long steps;

  @Override
  public Integer call() throws IOException {
    Effort effort = efforts.start(steps == null ? Explorer.DEFAULT_BUDGET : Explorer.NO_BUDGET);
    requireTwoSides();
    if (steps != null && steps < 1) {
      throw new BadInput("--steps cannot be " + steps + ".", "Give it 1 or more.");
    }
    Path here = Path.of("").toRealPath();
    Settings settings = Settings.find(here);
    Rules rules = patterns.rules(settings);
    Comparison comparison;
    try (Progress progress = Progress.onStandardError()) {
      Revisions builds =
          since == null
              ? new Revisions(given(old), given(fresh), Set.of())
              : Revisions.since(since, settings, here, progress);
      if (rules.includes().isEmpty()) {
        Rules.Builder own = rules.toBuilder();
        builds.ownClasses().forEach(own::include);
        rules = own.build();
      }
      Differ.Request request =
          new Differ.Request(
              completed(builds.old(), oldJava),
              completed(builds.fresh(), newJava),
              rules,
              steps == null ? 0 : steps,
              all);
      comparison =
          new Differ(Installation.find(), settings, request, effort.restarted(), progress)
              .compare();
    }
    System.out.print(comparison.toText());
    if (json != null) {
      comparison.writeJson(json);
    }
    if (comparison.differs()) {
      return ExitStatus.FINDING;
    }
    return comparison.isInconclusive() ? ExitStatus.INCONCLUSIVE : ExitStatus.FINE;
  }

  private void requireTwoSides() {
    boolean namesNoBuild = old == null && fresh == null;
    boolean comparesJdks = !shared.isEmpty() && (oldJava != null || newJava != null);
    if (since != null
        ? !namesNoBuild
        : namesNoBuild ? !comparesJdks : old == null || fresh == null) {
      throw new BadInput(
          "diff needs two things to compare.",
          "Give either --old and --new, or --since, or --class-path with --old-java and --new-java.");
    }
  }

  private static Side given(@Nullable String classPath) throws IOException {
    return Side.of(
        Jvm.current(), classPath == null ? List.of() : ClassPathBuilder.entriesOf(classPath));
  }

  private Side completed(Side side, @Nullable Path java) throws IOException {
    List<Path> entries = new ArrayList<>(side.classPath().stream().map(Path::of).toList());
    for (String classPath : shared) {
      entries.addAll(ClassPathBuilder.entriesOf(classPath));
    }
    return Side.of(Jvm.of(java == null ? Path.of(side.javaHome()) : java), entries);
  }
}
