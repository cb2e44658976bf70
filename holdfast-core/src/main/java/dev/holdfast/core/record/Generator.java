package dev.holdfast.core.record;

import dev.holdfast.agent.recording.Recording;
import dev.holdfast.agent.rules.NamePattern;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Interrupts;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.facts.WalkTrace;
import dev.holdfast.core.pipeline.Effort;
import dev.holdfast.core.pipeline.Output;
import dev.holdfast.core.pipeline.Pipeline;
import dev.holdfast.core.pipeline.Summary;
import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.program.IncludeCheck;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.program.RelatedClasses;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.explore.VaryTask;
import dev.holdfast.explore.search.Brief;
import dev.holdfast.worker.generate.GenerateTask;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes tests from a work folder's recordings.
 *
 * @param classPath the user's own entries, which come before the recorded ones
 * @param jvm the Java to use in place of the recorded one
 */
public record Generator(
    Installation installation, WorkFolder work, List<Path> classPath, @Nullable Jvm jvm) {
  /** Generous, so that a slow machine writes the same tests as a fast one. The work ends itself. */
  public static final Duration DEFAULT_BUDGET = Duration.ofMinutes(10);

  /** At least the rest of the budget is for verifying. */
  private static final double DRAFTING_SHARE = 0.75;

  /** Drafting runs much code a few times each, so the optimizing compiler doubles its cost. */
  private static final String QUICK_COMPILER_ONLY = "-XX:TieredStopAtLevel=1";

  private static final int MOST_AGENT_FAILURES = 5;

  /** Refuses runs that cannot be what the user meant: no JVM, or patterns that match nothing. */
  public void requireUseful(List<Path> files, int exitStatus) throws IOException {
    if (files.isEmpty()) {
      throw new BadInput(
          "The command ended with status " + exitStatus + " before any Java program ran.",
          "Check that it works without Holdfast.");
    }
    try (Closeable ignored = work.lock(Pipeline.LOCK)) {
      requireUseful(Recordings.read(files));
    }
  }

  /**
   * @param varies whether to add tests of small variations of the recorded calls
   * @param walk the address that was walked while the newest recording was made, if one was
   */
  public Summary generate(
      Rules current,
      boolean varies,
      Output output,
      Effort effort,
      @Nullable String walk,
      Progress progress)
      throws IOException {
    try (Closeable ignored = work.lock(Pipeline.LOCK)) {
      Recordings all = Recordings.read(Recordings.filesIn(work));
      if (all.isEmpty()) {
        throw new BadInput(
            "There is no recording in " + Recordings.folderIn(work) + ".",
            "Make one with: holdfast record --include com.acme -- java -jar app.jar");
      }
      Recordings recordings = all.relevant();
      if (recordings.isEmpty()) {
        requireUseful(all);
      }
      Jvm java = jvm == null ? recordings.jvm() : jvm;
      List<String> options = new ArrayList<>(recordings.workerOptions(java));
      options.add(QUICK_COMPILER_ONLY);
      ClassIndex classes = output.addClassesTo(classPathOf(recordings)).build();
      Program program = new Program(java, classes, options);
      requirePresent(recordings, program.classes());
      Rules rules = output.withoutTests(recordings.rulesWith(current));
      WalkTrace.Keeper trace =
          new WalkTrace.Keeper(classes, name -> walk != null && rules.includesClass(name));
      Pipeline pipeline = new Pipeline(installation, work, program, rules, output, effort);
      for (String file : recordings.files()) {
        pipeline.dependOn(Path.of(file));
      }
      Task task =
          varies ? varying(recordings, rules, classes) : new GenerateTask(recordings.files());
      RunCoverage coverage =
          new RunCoverage(
              recordings.all(),
              classes,
              name -> rules.includesClass(name) && pipeline.destinationOf(name).isPresent());
      pipeline.remember(coverage);
      CoverageAudit audit = new CoverageAudit(coverage, rules);
      Consumer<Message> listener =
          message -> {
            trace.take(message);
            audit.onMessage(message);
          };
      long deadline = effort.budget().at(DRAFTING_SHARE);
      try (Interrupts alsoIgnored = pipeline.windingUpOnInterrupt(progress)) {
        Summary summary = pipeline.run(pipeline.assign(task, deadline), listener, progress);
        if (walk != null) {
          trace.save(walk, work);
        }
        recordings.all().forEach(recording -> addAgentsCounts(recording, summary));
        audit.addResultTo(summary);
        return summary;
      }
    }
  }

  private void requireUseful(Recordings recordings) throws IOException {
    Rules rules = recordings.all().iterator().next().rules();
    // A class may have come from a loader that does not say where it found it.
    List<String> recorded = recordings.includedClasses();
    List<String> inDoubt =
        rules.includes().stream()
            .filter(
                text ->
                    text.contains("#")
                        || recorded.stream().noneMatch(new NamePattern(text)::matchesClass))
            .toList();
    if (!inDoubt.isEmpty()) {
      IncludeCheck.require(inDoubt, classPathOf(recordings).build());
    }
    if (recordings.relevant().isEmpty()) {
      throw rules.includes().isEmpty()
          ? new BadInput(
              "Nothing was recorded, because nothing is included.",
              "Name the code to pin with --include, in holdfast.toml, or with @Recorded.")
          : new BadInput(
              "The program ended without loading an included class.",
              "Check that it starts, and run it so that it uses "
                  + String.join(", ", rules.includes())
                  + ".");
    }
  }

  private static Task varying(Recordings recordings, Rules rules, ClassIndex classes) {
    Brief brief = new Brief();
    brief.recordingFiles.addAll(recordings.files());
    brief.classNames.addAll(RelatedClasses.of(rules, classes));
    return new VaryTask(brief);
  }

  private static void requirePresent(Recordings recordings, ClassIndex classes) {
    List<String> recorded = recordings.includedClasses();
    if (recorded.stream().noneMatch(classes.names()::contains)) {
      throw new BadInput(
          "The recorded classes, such as " + recorded.get(0) + ", are no longer where they were.",
          "Name their jars or folders with --class-path.");
    }
  }

  private ClassPathBuilder classPathOf(Recordings recordings) throws IOException {
    ClassPathBuilder builder = new ClassPathBuilder(work);
    for (Path entry : classPath) {
      builder.add(entry);
    }
    return recordings.addClassesTo(builder);
  }

  private static void addAgentsCounts(Recording recording, Summary summary) {
    summary.drop(DropReason.TOO_LARGE, recording.counts().tooLarge);
    summary.drop(DropReason.RACE, recording.counts().races);
    summary.replacedSecrets(recording.counts().secretsReplaced);
    recording.failures().stream()
        .limit(MOST_AGENT_FAILURES)
        .forEach(failure -> summary.note("Not recorded: " + failure));
    if (!recording.isFinished()) {
      summary.note("A recorded JVM was killed or is still running. What it had saved was used.");
    }
  }
}
