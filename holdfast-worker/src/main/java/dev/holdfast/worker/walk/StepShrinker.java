package dev.holdfast.worker.walk;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Cuts a list of steps down to those that a fault needs. */
public final class StepShrinker<T> {
  /** Pairs are tried only in lists this short, since there are so many. */
  private static final int LONGEST_FOR_PAIRS = 16;

  private final Function<List<T>, Optional<List<T>>> attempt;
  private final BooleanSupplier mayGoOn;
  private final Set<List<T>> tried = new HashSet<>();
  private List<T> best;

  /**
   * @param attempt runs steps and, if the fault shows, gives those that were really taken
   */
  public StepShrinker(
      List<T> failing, Function<List<T>, Optional<List<T>>> attempt, BooleanSupplier mayGoOn) {
    best = failing;
    this.attempt = attempt;
    this.mayGoOn = mayGoOn;
    tried.add(failing);
  }

  public List<T> best() {
    return best;
  }

  /** Takes other steps in place of the best so far, if they fail too and are no more. */
  public boolean offer(List<T> candidate) {
    if (candidate.size() > best.size()
        || !mayGoOn.getAsBoolean()
        || !tried.add(new ArrayList<>(candidate))) {
      return false;
    }
    Optional<List<T>> taken =
        attempt
            .apply(candidate)
            .filter(steps -> steps.size() <= best.size() && !steps.equals(best));
    taken.ifPresent(steps -> best = steps);
    return taken.isPresent();
  }

  /** Removes ever shorter runs of steps, then pairs that undo each other, until none can go. */
  public void removeSteps(BiPredicate<T, T> mayUndo) {
    removeRunsLongerThan(1);
    int before;
    do {
      before = best.size();
      removeRuns(1, step -> true);
    } while (best.size() < before || removePair(mayUndo));
  }

  /** Removes runs of a third of the steps, and then ever shorter ones. */
  public void removeRunsLongerThan(int length) {
    for (int run = best.size() / 3; run > length; run /= 2) {
      removeRuns(run, step -> true);
    }
  }

  /** Goes through the steps once, and tries to do without each of those that are suspected. */
  public void removeEach(Predicate<T> isSuspect) {
    removeRuns(1, isSuspect);
  }

  /** Tries a simpler form of each step. */
  public void simplifySteps(UnaryOperator<T> simpler) {
    for (int i = 0; i < best.size(); i++) {
      List<T> candidate = new ArrayList<>(best);
      candidate.set(i, simpler.apply(best.get(i)));
      if (!candidate.equals(best)) {
        offer(candidate);
      }
    }
  }

  private void removeRuns(int run, Predicate<T> isSuspect) {
    for (int start = 0; start < best.size(); ) {
      List<T> candidate = new ArrayList<>(best);
      candidate.subList(start, Math.min(start + run, best.size())).clear();
      int before = best.size();
      if (!isSuspect.test(best.get(start)) || !offer(candidate) || best.size() == before) {
        start += run;
      }
    }
  }

  /** Removes two steps of which the second may undo the first. False if there are none to spare. */
  public boolean removePair(BiPredicate<T, T> mayUndo) {
    int before = best.size();
    for (int first = 0; before <= LONGEST_FOR_PAIRS && first < before - 2; first++) {
      for (int second = first + 1; second < before - 1; second++) {
        if (mayUndo.test(best.get(first), best.get(second))) {
          List<T> candidate = new ArrayList<>(best);
          candidate.remove(second);
          candidate.remove(first);
          if (offer(candidate) && best.size() < before) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
