package dev.holdfast.core.record;

import dev.holdfast.agent.recording.MethodCoverage;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.pipeline.Summary;
import dev.holdfast.core.pipeline.UntestedMethod;
import dev.holdfast.core.pipeline.UntestedMethod.Reason;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.ReplayReport;
import dev.holdfast.worker.trace.RecordedSlots;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/** Compares what the tests run with what the real runs did, and explains each untested method. */
final class CoverageAudit {
  private static final Reason NOT_CAPTURED =
      new Reason(
          "not-captured",
          "no captured call and no replay of main reached it",
          "record again with --include narrowed to its class; if it is private, include its caller too");
  private static final Reason MAIN_NOT_REPLAYED =
      new Reason(
          "main-not-replayed",
          "main is tested only from a complete replay",
          "test the whole program with `holdfast golden`");
  private static final Reason NO_TESTABLE_CALLER =
      new Reason(
          "no-testable-caller",
          "no included method that a test can call led to it",
          "include the class that calls it, or make it package-private; check its exceptions and nesting settings");
  private static final Reason OTHER_PATH =
      new Reason(
          "other-path",
          "the tests of its caller take another path than the real call",
          "run `holdfast explore` on its class");
  private static final Reason INITIALIZER_ONLY =
      new Reason(
          "initializer-only",
          "it ran only in a static initializer",
          "run `holdfast explore` on its class");
  private static final Reason PRIVATE_NAMES_LIMIT =
      new Reason(
          "private-names-limit",
          "its test would name private members, and the suite has its limit of those",
          "add a constructor or setter for the state that it reads, or record its class alone");
  private static final Reason MAX_TESTS =
      new Reason(
          "max-tests",
          "the method that leads to it has its maximum of tests",
          "raise max-tests in holdfast.toml");

  private final RunCoverage run;
  private final Rules rules;
  private final ReplayReport replays = new ReplayReport();
  private final Set<Long> replayedBranches = new HashSet<>();

  /** By entry: a draft of a real call that runs the method. */
  private final Map<Long, Draft> draftsByEntry = new HashMap<>();

  private boolean hasFinishedReplays;

  CoverageAudit(RunCoverage run, Rules rules) {
    this.run = run;
    this.rules = rules;
  }

  void onMessage(Message message) {
    if (message instanceof ReplayReport report) {
      hasFinishedReplays = true;
      replays.callersByEntry.putAll(report.callersByEntry);
      replays.slotsByInitializer.putAll(report.slotsByInitializer);
      replays.initializerSlots.addAll(report.initializerSlots);
      replays.mainReplayLimits.addAll(report.mainReplayLimits);
    } else if (message instanceof Message.Reached reached) {
      LongStream.of(reached.branches).forEach(replayedBranches::add);
    } else if (message instanceof Draft draft && !draft.traits.contains(Draft.Trait.VARIED)) {
      LongStream.of(draft.entries)
          .forEach(
              entry ->
                  draftsByEntry.merge(
                      entry,
                      draft,
                      (one, other) -> one.method.compareTo(other.method) <= 0 ? one : other));
    }
  }

  /** Call it once the tests are written. */
  void addResultTo(Summary summary) {
    Set<Long> initializerSlots = findInitializerSlotsOfTests(summary);
    Set<Long> branches = new HashSet<>(run.branches);
    replayedBranches.stream()
        .filter(branch -> run.hasUnmeasuredRun || run.branchesOfChangedMethods.contains(branch))
        .forEach(branches::add);
    List<UntestedMethod> untested = new ArrayList<>();
    run.methodsByEntry.forEach(
        (entry, method) -> {
          if (!summary.hasTestThatEnters(entry)
              && !initializerSlots.contains(entry)
              && rules.includesMethod(method.owner, method.name)) {
            untested.add(explain(method, summary));
          }
        });
    untested.sort(
        Comparator.comparing(UntestedMethod::method).thenComparing(UntestedMethod::descriptor));
    summary.setRunCoverage(branches, initializerSlots, untested, !run.hasUnmeasuredRun);
    addNotes(summary);
  }

  /** A test that enters a method of a class has run that class's initializer. */
  private Set<Long> findInitializerSlotsOfTests(Summary summary) {
    Set<Long> slots = new HashSet<>();
    run.methodsByEntry.entrySet().stream()
        .filter(each -> summary.hasTestThatEnters(each.getKey()))
        .map(each -> each.getValue().owner)
        .distinct()
        .forEach(owner -> slots.addAll(replays.slotsByInitializer.getOrDefault(owner, Set.of())));
    return slots;
  }

  private void addNotes(Summary summary) {
    if (run.hasUnmeasuredRun) {
      summary.note(
          "A recording of format 1 does not store what ran. Only what its replay reached is counted"
              + (replays.mainReplayLimits.isEmpty()
                  ? ""
                  : " (" + String.join("; ", replays.mainReplayLimits) + ")")
              + ", and its untested methods are not listed. Record again to measure the whole run.");
    }
    if (!run.changedMethods.isEmpty()) {
      summary.note(
          "Methods that were removed or have other branches since the recording: %d, such as %s. Only the branches that their replay reached are counted."
              .formatted(run.changedMethods.size(), run.changedMethods.iterator().next()));
    }
  }

  /** The latest stage that the method got to is the one that lost it. */
  private UntestedMethod explain(MethodCoverage method, Summary summary) {
    long entry = RecordedSlots.getEntryId(method);
    if (run.missingClasses.contains(method.owner)) {
      return describe(
          method, Reason.of(DropReason.MISSING_CLASS), method.owner + " is not on the class path");
    }
    Draft draft = draftsByEntry.get(entry);
    if (draft != null) {
      return explainUnusedDraft(method, draft, summary);
    }
    Optional<UntestedMethod> ownDrop = findDrop(method, method.getLabel(), summary);
    if (ownDrop.isPresent()) {
      return ownDrop.get();
    }
    List<String> callers = replays.callersByEntry.get(entry);
    if (callers != null) {
      return explainReplayed(method, callers, summary);
    }
    return replays.initializerSlots.contains(entry)
        ? describe(method, INITIALIZER_ONLY, "")
        : explainNotReplayed(method, summary);
  }

  private UntestedMethod explainUnusedDraft(MethodCoverage method, Draft draft, Summary summary) {
    String[] ownerAndName = draft.method.split("#", 2);
    if (summary.countTestsOf(draft.method)
        >= rules.forMethod(ownerAndName[0], ownerAndName[1]).maxTests) {
      return describe(method, MAX_TESTS, draft.method);
    }
    return findDrop(method, draft.method, summary)
        .orElseGet(
            () ->
                draft.traits.contains(Draft.Trait.PRIVATE_NAMES)
                    ? describe(method, PRIVATE_NAMES_LIMIT, "")
                    : describe(
                        method, Reason.of(DropReason.OUT_OF_TIME), "its test was not verified"));
  }

  private UntestedMethod explainReplayed(
      MethodCoverage method, List<String> callers, Summary summary) {
    for (String caller : callers) {
      Optional<UntestedMethod> drop = findDrop(method, caller, summary);
      if (drop.isPresent()) {
        return drop.get();
      } else if (summary.countTestsOf(caller) > 0 && !summary.isOutOfTime()) {
        return describe(method, OTHER_PATH, "called by " + caller);
      }
    }
    return findDrop(method, method.enclosingCapture, summary)
        .orElseGet(
            () ->
                describe(
                    method,
                    summary.isOutOfTime() && !callers.isEmpty()
                        ? Reason.of(DropReason.OUT_OF_TIME)
                        : NO_TESTABLE_CALLER,
                    ""));
  }

  private UntestedMethod explainNotReplayed(MethodCoverage method, Summary summary) {
    String mainLimits = String.join("; ", replays.mainReplayLimits);
    if (method.name.equals("main") && !mainLimits.isEmpty()) {
      return describe(method, MAIN_NOT_REPLAYED, mainLimits);
    }
    return findCaptureLoss(method, method)
        .or(() -> findDrop(method, method.enclosingCapture, summary))
        .or(
            () ->
                run.methodsByEntry.values().stream()
                    .filter(caller -> caller.getLabel().equals(method.enclosingCapture))
                    .flatMap(caller -> findCaptureLoss(method, caller).stream())
                    .findFirst())
        .orElseGet(
            () ->
                summary.isOutOfTime() || !hasFinishedReplays
                    ? describe(method, Reason.of(DropReason.OUT_OF_TIME), "not replayed")
                    : describe(
                        method,
                        NOT_CAPTURED,
                        mainLimits.isEmpty()
                            ? "it ran on another thread than main, or the replay took another path"
                            : mainLimits));
  }

  private static Optional<UntestedMethod> findCaptureLoss(
      MethodCoverage method, MethodCoverage captured) {
    Optional<DropReason> reason =
        switch (captured.captureLoss) {
          case NONE -> Optional.empty();
          case TOO_LARGE -> Optional.of(DropReason.TOO_LARGE);
          case TOO_LONG -> Optional.of(DropReason.TOO_SLOW);
          case RACE -> Optional.of(DropReason.RACE);
        };
    return reason.map(
        known ->
            describe(
                method,
                Reason.of(known),
                "the agent discarded its capture of " + captured.getLabel()));
  }

  /** The reason why a call of {@code label}, which is or leads to {@code method}, was dropped. */
  private static Optional<UntestedMethod> findDrop(
      MethodCoverage method, String label, Summary summary) {
    return summary
        .findDrop(label)
        .map(
            drop -> {
              String prefix =
                  label.equals(method.getLabel())
                      ? ""
                      : "called by " + label + (drop.detail.isBlank() ? "" : ": ");
              return describe(method, Reason.of(drop.reason), prefix + drop.detail);
            });
  }

  private static UntestedMethod describe(MethodCoverage method, Reason reason, String detail) {
    return new UntestedMethod(method.getLabel(), method.descriptor, reason, detail);
  }
}
