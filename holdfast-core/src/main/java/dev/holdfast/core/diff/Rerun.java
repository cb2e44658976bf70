package dev.holdfast.core.diff;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.Progress;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.UnitFailed;
import dev.holdfast.core.workers.WorkerPool;
import dev.holdfast.explore.diff.Behaviour;
import dev.holdfast.explore.diff.Contrast;
import dev.holdfast.explore.diff.RerunTask;
import dev.holdfast.explore.diff.Suspect;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What fresh JVMs showed for one suspect.
 *
 * @param before null if the old build could not run it, or gave two answers
 * @param isFinished false if a worker was lost or stopped before it had a result
 */
record Rerun(
    Suspect suspect, @Nullable Behaviour before, @Nullable Behaviour after, boolean isFinished) {
  /** With all identity hash codes equal, none can make a difference. */
  private static final List<String> SAME_HASHES =
      List.of("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2");

  static List<Rerun> of(
      List<Suspect> suspects,
      Program old,
      Program fresh,
      Rules rules,
      WorkerPool pool,
      Progress progress) {
    Task task = new RerunTask(suspects);
    List<Assignment> both =
        Stream.of(old, fresh)
            .map(program -> Side.assign(program, task, rules, SAME_HASHES))
            .toList();
    Map<Integer, @Nullable Behaviour> before = new HashMap<>();
    Map<Integer, @Nullable Behaviour> after = new HashMap<>();
    pool.run(
        suspects.isEmpty() ? List.of() : both,
        (assignment, message) -> {
          if (message instanceof RerunTask.Seen seen) {
            (assignment.job() == both.get(0).job() ? before : after)
                .put(seen.suspect, seen.behaviour);
          } else if (message instanceof Message.Started unit) {
            progress.show(unit.activity);
          } else if (message instanceof UnitFailed lost
              && lost.cause() == UnitFailed.Cause.OWN_FAULT) {
            throw new IllegalStateException(lost.detail());
          }
        });
    return IntStream.range(0, suspects.size())
        .mapToObj(
            i ->
                new Rerun(
                    suspects.get(i),
                    before.get(i),
                    after.get(i),
                    before.containsKey(i) && after.containsKey(i)))
        .toList();
  }

  boolean isComparable() {
    return before != null && after != null && before.isComparableWith(after);
  }

  /** The old build's text is {@code ours}. Null if the builds agree, or cannot be compared. */
  @Nullable Contrast findContrast() {
    if (before == null || after == null || !isComparable()) {
      return null;
    }
    Contrast atEnd = before.compare(String.valueOf(before.end), after);
    return atEnd != null ? atEnd : before.compare(suspect.fact, after);
  }

  /** The key of what differs: the step at which the runs end differently, or else the suspect's. */
  String findDifferingKey() {
    return before != null
            && after != null
            && before.compare(String.valueOf(before.end), after) != null
        ? String.valueOf(Math.min(before.end, after.end))
        : suspect.fact;
  }
}
