package dev.holdfast.core.diff;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Interrupts;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.explore.ExploreSettings;
import dev.holdfast.core.findings.Finding;
import dev.holdfast.core.pipeline.Effort;
import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.core.program.IncludeCheck;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.program.RelatedClasses;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.UnitFailed;
import dev.holdfast.core.workers.WorkerPool;
import dev.holdfast.explore.DiffTask;
import dev.holdfast.explore.diff.Aim;
import dev.holdfast.explore.diff.Behaviour;
import dev.holdfast.explore.diff.Contrast;
import dev.holdfast.explore.diff.Incomplete;
import dev.holdfast.explore.diff.Reach;
import dev.holdfast.explore.diff.Sample;
import dev.holdfast.explore.diff.SampleTask;
import dev.holdfast.explore.diff.Suspect;
import dev.holdfast.explore.search.Brief;
import dev.holdfast.worker.carve.HardCodedSecrets;
import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run of diff: aim, search, confirm. */
public final class Differ {
  /** The rest of the budget is for running the samples, and for the reruns. */
  private static final double SEARCH_SHARE = 0.8;

  private static final double SAMPLING_SHARE = 0.5;
  private static final int MOST_RERUN_OF_A_METHOD = 8;
  private static final int MOST_SHOWN_OF_A_SORT = 2;

  /**
   * What to compare.
   *
   * @param steps for each class; 0 leaves the end to the budget
   * @param takesAll whether to compare unchanged methods too
   */
  public record Request(Side old, Side fresh, Rules rules, long steps, boolean takesAll) {}

  private final Installation installation;
  private final Settings settings;
  private final Request request;
  private final Effort effort;
  private final Progress progress;
  private final WorkFolder work;
  private final Program old;
  private final Program fresh;
  private final boolean sharesJvm;
  private final List<Suspect> suspects = new ArrayList<>();

  /** Suspects that come from the bytecode alone, so that no run has shown them yet. */
  private final Set<Suspect> fieldReads = new LinkedHashSet<>();

  private final SecretMasker masker;
  private final Set<String> incomplete = new TreeSet<>();
  private final Set<String> notes = new TreeSet<>();

  public Differ(
      Installation installation,
      Settings settings,
      Request request,
      Effort effort,
      Progress progress)
      throws IOException {
    this.installation = installation;
    this.settings = settings;
    this.request = request;
    this.effort = effort;
    this.progress = progress;
    masker = SecretMasker.of(settings);
    work = WorkFolder.in(settings.folder());
    old = request.old().open(work);
    fresh = request.fresh().open(work);
    sharesJvm = old.jvm().equals(fresh.jvm());
  }

  public Comparison compare() throws IOException {
    Rules rules = checkedRules();
    progress.show("Comparing the bytecode");
    HardCodedSecrets secrets = new HardCodedSecrets(rules);
    for (ClassIndex classes : List.of(old.classes(), fresh.classes())) {
      secrets.scanClassPath(
          classes.classPath().stream().map(Path::toString).toList(), rules::includesClass);
    }
    SecretMasker.followHardCodedSecrets(secrets);
    Bytecode oldCode = new Bytecode(old.classes());
    Bytecode newCode = new Bytecode(fresh.classes());
    Changes fromOld = new Changes(oldCode, newCode);
    ResourceChanges resources = new ResourceChanges(old.classes(), fresh.classes(), masker);
    DeclarationChanges declarations = new DeclarationChanges(fromOld, rules);
    declarations.annotations.replaceAll(change -> change.mask(masker));
    boolean takesAll = request.takesAll() || !sharesJvm;
    IntSupplier goalIds = new AtomicInteger()::getAndIncrement;
    Targets inOld = new Targets(fromOld, resources, rules, takesAll, goalIds);
    Targets inNew =
        new Targets(
            new Changes(newCode, oldCode), resources, rules, takesAll && sharesJvm, goalIds);
    Gaps gaps = new Gaps(fromOld);
    gaps.expect(true, inOld);
    gaps.expect(false, inNew);
    // A branch that only one build has can guide only the search of that build.
    Map<Assignment, Boolean> searches = new LinkedHashMap<>();
    assign(fresh, inNew, inOld, resources.keys).forEach(search -> searches.put(search, false));
    assign(old, inOld, inNew, resources.keys).forEach(search -> searches.put(search, true));
    search(searches, gaps);
    Stream.of(fromOld.constants, inOld.fieldReads, inNew.fieldReads).forEach(fieldReads::addAll);
    suspects.addAll(fieldReads);
    // The search also calls what lies between included code and a change.
    suspects.removeIf(
        suspect -> suspect.steps.stream().noneMatch(step -> step.usesIncluded(rules)));
    Map<Finding, DiffFinding> differences = confirmed();
    return new Comparison(
        differences,
        gaps,
        declarations,
        resources.changes,
        incomplete.stream().map(masker::mask).toList(),
        List.copyOf(notes),
        takesAll);
  }

  private Rules checkedRules() throws IOException {
    for (Program program : List.of(old, fresh)) {
      if (program.classes().names().isEmpty()) {
        throw new BadInput(
            "The " + (program == old ? "old" : "new") + " build holds no classes.",
            "Name its jars, or the folders that its packages start in.");
      }
    }
    Rules rules = request.rules();
    IncludeCheck.require(rules.includes(), old.classes());
    return rules.includes().isEmpty() ? rules.toBuilder().include("*").build() : rules;
  }

  private List<Assignment> assign(
      Program program, Targets targets, Targets otherTargets, Set<String> resourceKeys) {
    boolean goesFirst = program == fresh;
    List<Aim> aims =
        targets.aims().stream()
            .sorted(Comparator.comparingInt(aim -> -aim.changed.size()))
            .toList();
    Rules rules = targets.searchRules();
    Brief brief = new Brief();
    brief.steps = request.steps();
    brief.huntsMutants = false;
    brief.classNames.addAll(
        aims.isEmpty() ? List.of() : RelatedClasses.of(rules, program.classes()));
    ExploreSettings.addSuggestions(settings, brief.suggestions);
    if (!resourceKeys.isEmpty()) {
      brief.suggestions.byType.merge(
          String.class.getName(),
          List.copyOf(resourceKeys),
          (given, keys) -> Stream.concat(given.stream(), keys.stream()).toList());
    }
    List<String> other = sharesJvm ? Side.entriesOf(program == old ? fresh : old) : List.of();
    int shards = Math.min(aims.size(), sharesJvm ? Math.max(1, effort.jobs() / 2) : effort.jobs());
    double share =
        !sharesJvm
            ? SAMPLING_SHARE / (goesFirst ? 2 : 1)
            : goesFirst && effort.jobs() == 1 ? SEARCH_SHARE / 2 : SEARCH_SHARE;
    List<Assignment> assignments = new ArrayList<>();
    for (int shard = 0; shard < shards; shard++) {
      List<Aim> own =
          IntStream.iterate(shard, i -> i < aims.size(), i -> i + shards)
              .mapToObj(aims::get)
              .toList();
      Assignment assignment =
          Side.assign(
              program,
              new DiffTask(brief, own, other, targets.listGoals(), otherTargets.listGoals()),
              rules,
              List.of());
      assignment.job().seed = effort.seed() * 2 + (goesFirst ? 0 : 1);
      assignment.job().deadline = effort.budget().at(share);
      assignments.add(assignment);
    }
    return assignments;
  }

  private void search(Map<Assignment, Boolean> searchesOfOld, Gaps gaps) throws IOException {
    List<Sample> oldSamples = new ArrayList<>();
    List<Sample> newSamples = new ArrayList<>();
    WorkerPool pool = newPool();
    try (Interrupts ignored = Interrupts.run(pool::stop)) {
      pool.run(
          List.copyOf(searchesOfOld.keySet()),
          (assignment, message) -> {
            boolean isOld = searchesOfOld.getOrDefault(assignment, false);
            if (message instanceof Reach reach) {
              gaps.take(isOld, reach);
              progress.show(gaps.compared() + " runs compared, " + suspects.size() + " to confirm");
            } else if (message instanceof Sample sample) {
              (isOld ? oldSamples : newSamples).add(sample);
            }
            take(message);
          });
    }
    if (pool.isStopped()) {
      incomplete.add("The search was interrupted.");
    }
    runSamples(oldSamples, fresh);
    runSamples(newSamples, old);
  }

  private void runSamples(List<Sample> samples, Program program) throws IOException {
    if (!samples.isEmpty()) {
      newPool()
          .run(
              List.of(Side.assign(program, new SampleTask(samples), request.rules(), List.of())),
              (assignment, message) -> take(message));
    }
  }

  private void take(Message message) {
    if (message instanceof Suspect suspect) {
      suspects.add(suspect);
    } else if (message instanceof Incomplete gap) {
      incomplete.add(gap.reason);
    } else if (message instanceof Message.Note note) {
      notes.add(note.text);
    } else if (message instanceof UnitFailed lost && lost.cause() == UnitFailed.Cause.OWN_FAULT) {
      throw new IllegalStateException(lost.detail());
    } else if (message instanceof UnitFailed lost) {
      // Also at the deadline: it may have been stuck in the very call that differs.
      incomplete.add(
          "A worker was lost in "
              + lost.started().activity
              + ". "
              + lost.detail().lines().findFirst().orElse(""));
    }
  }

  /** The smallest few of each sort that fresh JVMs bear out. */
  private Map<Finding, DiffFinding> confirmed() throws IOException {
    suspects.sort(
        Comparator.<Suspect, String>comparing(each -> each.method)
            .thenComparingInt(Suspect::size)
            .thenComparing(each -> each.statements.toString()));
    Set<String> texts = new HashSet<>();
    Map<String, Integer> counts = new HashMap<>();
    suspects.removeIf(
        each ->
            !texts.add(each.statements + each.fact)
                || counts.merge(each.method, 1, Integer::sum) > MOST_RERUN_OF_A_METHOD);
    Map<Finding, DiffFinding> differences = new LinkedHashMap<>();
    Set<List<String>> shown = new HashSet<>();
    int unconfirmed = 0;
    for (Rerun rerun : Rerun.of(suspects, old, fresh, request.rules(), newPool(), progress)) {
      Suspect suspect = rerun.suspect();
      Contrast contrast = rerun.findContrast();
      if (!rerun.isFinished()) {
        incomplete.add(
            "A suspected difference in "
                + suspect.method
                + " could not be confirmed: its worker was lost or ran out of time.");
      } else if (contrast == null) {
        unconfirmed += fieldReads.contains(suspect) ? 0 : 1;
      } else if (!shown.contains(suspect.statements)
          && shown.add(List.of(suspect.method, contrast.ours, contrast.theirs))
          && counts.merge(
                  suspect.method
                      + Behaviour.kindOf(contrast.ours)
                      + Behaviour.kindOf(contrast.theirs),
                  1,
                  Integer::sum)
              <= MOST_SHOWN_OF_A_SORT) {
        shown.add(suspect.statements);
        DiffFinding difference =
            DiffFinding.of(rerun, contrast, request.old(), request.fresh(), masker);
        differences.put(difference.save(work), difference);
      }
    }
    if (unconfirmed > 0) {
      notes.add("Left out, because fresh JVMs did not show them again: " + unconfirmed + ".");
    }
    return differences;
  }

  private WorkerPool newPool() throws IOException {
    return new WorkerPool(installation, work.folder("diff/workers"), effort.jobs());
  }
}
