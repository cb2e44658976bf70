package dev.holdfast.golden;

import static java.util.stream.Collectors.joining;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.Progress;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.shard.Shard;
import dev.holdfast.golden.cases.CommentRule;
import dev.holdfast.golden.cases.Discovery;
import dev.holdfast.golden.cases.GoldenCase;
import dev.holdfast.golden.command.Anchors;
import dev.holdfast.golden.command.Step;
import dev.holdfast.golden.run.Benches;
import dev.holdfast.golden.run.Limits;
import dev.holdfast.suite.report.CaseLists;
import dev.holdfast.suite.report.NamePattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a golden-file run. What is not set here comes from the holdfast.toml nearest to the
 * cases, or else to the working folder.
 */
public final class Golden {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);
  private static final int DEFAULT_OUTPUT_BYTES = 16 << 20;

  private final @Nullable Path folder;
  private Path workingFolder = Path.of("").toAbsolutePath();
  private List<String> steps = List.of();
  private List<String> inputs = List.of();
  private List<String> only = List.of();
  private @Nullable String build;
  private @Nullable String commentMarker;
  private @Nullable Duration timeout;
  private boolean fork;
  private Shard shard = Shard.ALL;

  private Golden(@Nullable Path folder) {
    this.folder = folder;
  }

  /** The cases under a folder; with null, under the one that holdfast.toml names. */
  public static Golden in(@Nullable Path folder) {
    return new Golden(folder);
  }

  /** The folder that relative paths start from, if not the working folder. */
  public Golden from(Path workingFolder) {
    this.workingFolder = workingFolder.toAbsolutePath();
    return this;
  }

  /** The steps of each case, in which {@code {}} is the input's name. */
  public Golden run(String... commands) {
    steps = List.of(commands);
    return this;
  }

  /** A command to run once, before any case. */
  public Golden build(@Nullable String command) {
    build = command;
    return this;
  }

  /** Patterns for the files that are inputs. */
  public Golden inputs(String... patterns) {
    inputs = List.of(patterns);
    return this;
  }

  /** Patterns for the cases or groups to run. */
  public Golden only(String... patterns) {
    only = List.of(patterns);
    return this;
  }

  /** Runs only this shard's share of the cases. */
  public Golden shard(Shard part) {
    shard = part;
    return this;
  }

  /** Reads expectations from comments that start with this marker. */
  public Golden comments(@Nullable String marker) {
    commentMarker = marker;
    return this;
  }

  public Golden timeout(@Nullable Duration perCase) {
    timeout = perCase;
    return this;
  }

  /** With true, never uses a warm JVM. */
  public Golden fork(boolean always) {
    fork = always;
    return this;
  }

  /** Runs the build command and finds the cases. */
  public Session open(Progress progress) {
    Project project =
        Project.nearest(
            folder == null ? workingFolder : workingFolder.resolve(folder), workingFolder);
    GoldenSettings settings = project.settings();
    Path root = root(folder != null ? workingFolder.resolve(folder) : settings.folder());
    List<String> commands = steps.isEmpty() ? settings.run() : steps;
    if (commands.isEmpty() || commands.stream().anyMatch(String::isBlank)) {
      throw new BadInput(
          "There is no command to run.",
          "Give one with --run 'COMMAND {}', or as run under [golden] in holdfast.toml.");
    }
    Limits limits = limits(settings);
    Rules rules =
        new Rules(
            commentRules(project),
            settings.allowNoComments(),
            project.filters(),
            settings.status(),
            new CaseLists(settings.skip(), settings.expectedFailures()),
            fork || settings.fork(),
            SecretMasker.forDirectory(project.folder()));
    if (build != null) {
      Build.run(build, workingFolder, progress);
    } else if (settings.build() != null) {
      Build.run(settings.build(), project.folder(), progress);
    }
    Path base = root(steps.isEmpty() ? project.folder() : workingFolder);
    Set<Path> tools =
        commands.stream()
            .flatMap(
                command ->
                    Stream.concat(
                        Step.filesNamedIn(command, base), Step.filesNamedIn(command, root)))
            .collect(Collectors.toSet());
    Discovery found =
        Discovery.in(
            root, patterns(inputs.isEmpty() ? settings.inputs() : inputs), tools::contains);
    List<GoldenCase> selected = select(found, root);
    boolean baseIsCopied = found.cases().stream().allMatch(source -> source.folder().equals(base));
    CaseRunner runner =
        new CaseRunner(
            commands,
            () -> new Anchors(base, baseIsCopied),
            rules,
            new Benches(found, limits),
            progress);
    List<String> warnings = new ArrayList<>(found.warnings());
    rules
        .lists()
        .unused(found.cases().stream().map(GoldenCase::id).toList())
        .forEach(
            entry ->
                warnings.add(
                    "\""
                        + entry
                        + "\" in holdfast.toml matches no case. Cases are named from "
                        + root
                        + "."));
    return new Session(selected, warnings, runner, !shard.equals(Shard.ALL), progress);
  }

  private static Path root(@Nullable Path folder) {
    if (folder == null) {
      throw new BadInput(
          "There is no folder of cases.",
          "Name one, or set folder under [golden] in holdfast.toml.");
    }
    try {
      if (!Files.isDirectory(folder.toRealPath())) {
        throw new BadInput(
            folder + " is not a folder.",
            "Name the folder of cases, and pick single ones with --only.");
      }
      return folder.toRealPath();
    } catch (IOException e) {
      throw new BadInput(
          "There is no folder " + folder + ".", "Name the folder that holds the cases.", e);
    }
  }

  private Limits limits(GoldenSettings settings) {
    Duration time =
        timeout != null ? timeout : Objects.requireNonNullElse(settings.timeout(), DEFAULT_TIMEOUT);
    if (time.isZero() || time.isNegative()) {
      throw new BadInput("No case can run within a time-out of zero.", "Give a time such as 10s.");
    }
    return new Limits(
        time, Objects.requireNonNullElse(settings.maxOutputBytes(), DEFAULT_OUTPUT_BYTES));
  }

  private List<CommentRule> commentRules(Project project) {
    List<CommentRule> rules = new ArrayList<>(project.comments());
    String marker = commentMarker != null ? commentMarker : project.settings().commentMarker();
    if (marker != null) {
      rules.addAll(CommentRule.standard(marker));
    }
    return rules;
  }

  private List<GoldenCase> select(Discovery found, Path root) {
    if (found.cases().isEmpty()) {
      String orphans =
          found.warnings().stream().limit(3).map(warning -> "\n" + warning).collect(joining());
      throw new BadInput(
          "There are no cases in " + root + "." + orphans,
          "Put each input beside NAME.expected or out.NAME, or name the inputs with --inputs.");
    }
    List<NamePattern> patterns = patterns(only);
    for (NamePattern pattern : patterns) {
      if (found.cases().stream().noneMatch(source -> isPicked(source, pattern))) {
        throw new BadInput(
            "No case matches " + pattern + ".",
            "Cases are named from their folder, like " + found.cases().get(0).id() + ".");
      }
    }
    return found.cases().stream()
        .filter(source -> shard.owns(source.id()))
        .filter(
            source ->
                patterns.isEmpty()
                    || patterns.stream().anyMatch(pattern -> isPicked(source, pattern)))
        .toList();
  }

  private static boolean isPicked(GoldenCase source, NamePattern pattern) {
    return pattern.matches(source.id()) || pattern.matches(source.name());
  }

  private static List<NamePattern> patterns(List<String> texts) {
    return texts.stream().map(NamePattern::new).toList();
  }
}
