package dev.holdfast.core.explore;

import static java.util.Objects.requireNonNull;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Interrupts;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.pipeline.Budget;
import dev.holdfast.core.pipeline.Destination;
import dev.holdfast.core.pipeline.Effort;
import dev.holdfast.core.pipeline.Output;
import dev.holdfast.core.pipeline.Pipeline;
import dev.holdfast.core.pipeline.Summary;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.program.IncludeCheck;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.program.RelatedClasses;
import dev.holdfast.core.project.Fingerprint;
import dev.holdfast.core.record.Recordings;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.shard.Shard;
import dev.holdfast.core.shard.Split;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.explore.ExploreTask;
import dev.holdfast.explore.build.Suggestions;
import dev.holdfast.explore.search.Brief;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Searches for tests, starting from any recordings in the work folder, and writes them.
 *
 * @param classPath the user's own entries, which come before any recorded ones
 * @param jvm the Java to use in place of the recorded one, or of Holdfast's own
 * @param steps for each class; 0 leaves the end to the budget
 * @param coverageReports JaCoCo's, whose fully covered lines are left out
 * @param again whether to search unchanged classes too
 */
public record Explorer(
    Installation installation,
    Settings settings,
    List<Path> classPath,
    @Nullable Jvm jvm,
    long steps,
    List<Path> coverageReports,
    boolean again) {
  public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(30);

  /** With a number of steps, no clock should cut the search short. */
  public static final Duration NO_BUDGET = Duration.ofDays(1);

  /** Mutated methods grow past the size that the JVM compiles, and a full heap should come soon. */
  private static final List<String> WORKER_OPTIONS =
      List.of("-XX:-DontCompileHugeMethods", "-Xmx600m", "-Xmn48m");

  public Exploration explore(Rules current, Output output, Effort effort, Progress progress)
      throws IOException {
    WorkFolder work = WorkFolder.in(settings.folder());
    try (Closeable ignored = work.lock(Pipeline.LOCK)) {
      Recordings recordings = Recordings.read(Recordings.filesIn(work)).relevant();
      Rules rules = rulesFor(current, recordings, output);
      Program program = program(work, recordings, output);
      requireSubjects(rules, program);
      Pipeline pipeline = new Pipeline(installation, work, program, rules, output, effort);
      for (String file : recordings.files()) {
        pipeline.dependOn(Path.of(file));
      }
      Map<Destination, Brief> briefs = new LinkedHashMap<>();
      Set<String> subjects = new TreeSet<>();
      for (Destination destination : output.destinations()) {
        Brief brief = brief(recordings);
        brief.classNames.addAll(
            RelatedClasses.of(rules, pipeline.programOf(destination).classes()));
        brief.subjects(rules).keySet().stream()
            .filter(name -> pipeline.destinationOf(name).equals(Optional.of(destination)))
            .filter(effort.split().shard()::owns)
            .forEach(brief.chosen::add);
        if (subjects.addAll(brief.chosen)) {
          briefs.put(destination, brief);
        }
      }
      EarlierSearches earlier = leaveOutUnchanged(briefs, rules, pipeline, work, effort);
      Standings standings = new Standings(subjects, progress);
      try (Interrupts alsoIgnored = pipeline.windingUpOnInterrupt(progress)) {
        Summary summary = pipeline.run(assign(briefs, pipeline, effort), standings::take, progress);
        standings.addTo(summary, earlier.unchanged());
        return new Exploration(
            summary,
            standings.counts(earlier.unchanged()),
            CrashFinding.saveAll(standings.crashes(), program, work),
            summary.hasNoTest() && standings.hasTestableClass());
      }
    }
  }

  private EarlierSearches leaveOutUnchanged(
      Map<Destination, Brief> briefs,
      Rules rules,
      Pipeline pipeline,
      WorkFolder work,
      Effort effort)
      throws IOException {
    EarlierSearches earlier = new EarlierSearches(work, effort.budget().length());
    if (effort.split() instanceof Split.Merge) {
      return earlier;
    }
    for (Map.Entry<Destination, Brief> entry : briefs.entrySet()) {
      Brief brief = entry.getValue();
      Program seen = pipeline.programOf(entry.getKey());
      CodeFingerprints code = new CodeFingerprints(seen.classes(), rules);
      long terms =
          fingerprintOf(brief)
              .add(rules.toText())
              .add(
                  List.of(
                          effort.seed(),
                          entry.getKey().framework(),
                          seen.jvm(),
                          seen.jvmOptions(),
                          pipeline.getBuildSettings(seen))
                      .toString())
              .value();
      Map<String, List<String>> classes = brief.subjects(rules);
      brief.chosen.forEach(
          name -> earlier.expect(name, terms + code.of(requireNonNull(classes.get(name))), code));
    }
    if (!again) {
      briefs.values().forEach(brief -> brief.chosen.removeIf(earlier::recall));
      briefs.values().removeIf(brief -> brief.chosen.isEmpty());
    }
    pipeline.remember(earlier);
    return earlier;
  }

  /** Of what the search is told, and of the code that does the searching. */
  private Fingerprint fingerprintOf(Brief brief) throws IOException {
    Suggestions values = brief.suggestions;
    Fingerprint all =
        new Fingerprint()
            .add(
                List.of(
                        steps,
                        brief.coveredLines,
                        values.byParameter,
                        values.byType,
                        values.bySource)
                    .toString());
    List<Path> files = new ArrayList<>(installation.workerClassPath());
    brief.recordingFiles.forEach(file -> files.add(Path.of(file)));
    for (Path file : files) {
      all.add(Long.toString(Fingerprint.of(file)));
    }
    return all;
  }

  private Brief brief(Recordings recordings) throws IOException {
    Brief brief = new Brief();
    brief.steps = steps;
    brief.recordingFiles.addAll(recordings.files());
    ExploreSettings.addSuggestions(settings, brief.suggestions);
    for (Path report : coverageReports) {
      CoverageReport.coveredLines(report)
          .forEach(
              (file, lines) ->
                  brief.coveredLines.computeIfAbsent(file, none -> new BitSet()).or(lines));
    }
    return brief;
  }

  /** Modules take turns, each for a share of the time that goes by its number of classes. */
  private List<Assignment> assign(
      Map<Destination, Brief> briefs, Pipeline pipeline, Effort effort) {
    Budget budget = effort.budget();
    long now = System.currentTimeMillis();
    long end =
        Math.max(budget.at(0.5), budget.at(1) - ExploreTask.VERIFYING_MILLIS * briefs.size());
    int all = briefs.values().stream().mapToInt(brief -> brief.chosen.size()).sum();
    int begun = 0;
    List<Assignment> assignments = new ArrayList<>();
    for (Map.Entry<Destination, Brief> entry : briefs.entrySet()) {
      Destination destination = entry.getKey();
      Brief brief = entry.getValue();
      begun += brief.chosen.size();
      long deadline = steps > 0 ? end : now + (end - now) * begun / all;
      int workers = steps > 0 ? Math.min(effort.jobs(), brief.chosen.size()) : effort.jobs();
      for (int worker = 0; worker < workers; worker++) {
        assignments.add(
            pipeline.assign(
                new ExploreTask(brief),
                pipeline.programOf(destination),
                destination.framework(),
                new Shard(worker, workers),
                deadline));
      }
    }
    return assignments;
  }

  private static Rules rulesFor(Rules current, Recordings recordings, Output output) {
    Rules rules = current.includes().isEmpty() ? recordings.rulesWith(current) : current;
    return output.build() == null ? rules : output.build().orOwnPackages(rules);
  }

  private Program program(WorkFolder work, Recordings recordings, Output output)
      throws IOException {
    if (classPath.isEmpty() && recordings.isEmpty() && output.build() == null) {
      throw new BadInput(
          "There is no class path to explore, and no recording to take one from.",
          "Run this beside a pom.xml or build.gradle, or name the program's jars with --class-path.");
    }
    ClassPathBuilder builder = new ClassPathBuilder(work);
    for (Path entry : classPath) {
      builder.add(entry);
    }
    Jvm java =
        jvm != null
            ? jvm
            : recordings.isEmpty() ? output.jvm().orElse(Jvm.current()) : recordings.jvm();
    List<String> options = new ArrayList<>(WORKER_OPTIONS);
    options.addAll(recordings.isEmpty() ? List.of() : recordings.workerOptions(java));
    return new Program(
        java, recordings.addClassesTo(output.addClassesTo(builder)).build(), options);
  }

  private static void requireSubjects(Rules rules, Program program) throws IOException {
    if (rules.includes().isEmpty()) {
      throw new BadInput(
          "Nothing is included.", "Name the code to explore with --include, or in holdfast.toml.");
    }
    IncludeCheck.require(rules.includes(), program.classes());
    if (program.classes().names().stream().noneMatch(rules::includesClass)) {
      throw new BadInput(
          "Every included class is also excluded.",
          "Narrow --exclude, or exclude in holdfast.toml.");
    }
  }
}
