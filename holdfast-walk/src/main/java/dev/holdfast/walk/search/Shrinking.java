package dev.holdfast.walk.search;

import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.worker.walk.StepShrinker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cuts the walk that led to one fault down to the steps that it needs, in few reruns. */
final class Shrinking {
  private static final int LONGEST_PLAIN_TEXT = 24;
  private static final int SHORTEST_DETOUR = 3;

  private final Trail trail;
  private final Guide guide;
  private final Function<List<Step>, Optional<List<Step>>> rerun;
  private final StepShrinker<Step> shrinker;
  private List<Trail.Move> moves;

  /**
   * @param rerun takes steps and, if the fault shows, gives those that were really taken
   */
  Shrinking(
      Trail trail,
      Guide guide,
      Function<List<Step>, Optional<List<Step>>> rerun,
      BooleanSupplier mayGoOn) {
    this.guide = guide;
    this.rerun = rerun;
    this.trail = trail;
    moves = trail.moves();
    shrinker = new StepShrinker<>(trail.walk().steps(), this::attempt, mayGoOn);
  }

  List<Step> run() {

    for (Trail shortCut : guide.archive.shortCuts(trail)) {
      if (offer(shortCut.moves())) {
        break;
      }
    }
    removeDetours();
    shrinker.removeRunsLongerThan(3);
    // Once is enough for most, since a rerun skips the steps whose element is no longer there.
    shrinker.removeEach(step -> step != last());
    do {
      shrinker.removeEach(step -> step != last() && isOneOfSeveral(step));
    } while (shrinker.removePair(Shrinking::mayUndo) || goForthInsteadOfBack());
    shrinker.simplifySteps(Shrinking::simpler);
    return shrinker.best();
  }

  /** Spares the rerun of steps that cannot get as far as the last one. */
  private Optional<List<Step>> attempt(List<Step> steps) {
    List<Step> feasible = guide.routes.feasible(steps);
    Step last = last();
    boolean isHopeless =
        last != null
            && steps.contains(last)
            && !feasible.contains(last)
            && guide.routes.feasible(shrinker.best()).contains(last);
    return isHopeless ? Optional.empty() : rerun.apply(steps);
  }

  /** Where a walk visits a page, leaves it and goes back, it may as well make the visit then. */
  private boolean goForthInsteadOfBack() {
    List<Step> best = shrinker.best();
    for (int back = 2; back < best.size() - 1; back++) {
      for (int visit = 0; isThroughHistory(best.get(back)) && visit < back - 2; visit++) {
        List<Step> candidate = new ArrayList<>(best);
        candidate.set(back, best.get(visit));
        candidate.subList(visit, visit + 2).clear();
        if (best.get(visit).kind() == Kind.CLICK && shrinker.offer(candidate)) {
          return true;
        }
      }
    }
    return false;
  }

  private @Nullable Step last() {
    List<Step> best = shrinker.best();
    return best.isEmpty() ? null : best.get(best.size() - 1);
  }

  private boolean isOneOfSeveral(Step step) {
    return step.target() == null
        || shrinker.best().stream().filter(other -> isAlike(step, other)).count() > 1;
  }

  private boolean offer(List<Trail.Move> candidate) {
    boolean isTaken = shrinker.offer(candidate.stream().map(Trail.Move::step).toList());
    if (isTaken) {
      moves = candidate;
    }
    return isTaken;
  }

  /** Drops stretches that end in the view in which they began, the longest first. */
  private void removeDetours() {
    for (int start = 0; start < moves.size(); start++) {
      int longest = moves.size();
      for (int end = moves.size() - 1; end - start >= SHORTEST_DETOUR; end--) {
        if (end - start <= longest
            && moves.get(end).from() == moves.get(start).from()
            && isArrival(start)) {
          List<Trail.Move> candidate = new ArrayList<>(moves);
          candidate.subList(start, end).clear();
          longest = (end - start) / 2;
          if (offer(candidate)) {
            break;
          }
        }
      }
    }
  }

  private boolean isArrival(int index) {
    return index == 0 || moves.get(index - 1).from() != moves.get(index).from();
  }

  private static boolean mayUndo(Step first, Step second) {
    return isThroughHistory(second) || (second.kind() != Kind.TYPE && isAlike(first, second));
  }

  private static boolean isThroughHistory(Step step) {
    return step.kind() == Kind.BACK || step.kind() == Kind.FORWARD;
  }

  private static boolean isAlike(Step first, Step second) {
    return first.target() != null
        && second.target() != null
        && first.target().shape().equals(second.target().shape());
  }

  private static Step simpler(Step step) {
    if (step.kind() == Kind.CLICK || step.kind() == Kind.DOUBLE_CLICK) {
      return Step.of(Kind.CLICK, step.target(), "").withAnswer(step.answer());
    }
    boolean isText = step.kind() == Kind.TYPE || step.kind() == Kind.PASTE;
    boolean isPlain =
        step.value().length() <= LONGEST_PLAIN_TEXT && step.value().matches("[\\w @.+-]*");
    return isText && !isPlain ? step.withValue("apple") : step;
  }
}
