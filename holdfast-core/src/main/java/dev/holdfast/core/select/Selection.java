package dev.holdfast.core.select;

import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Draft.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** A greedy cover of the drafts' branches and goals, which can be mended when a choice fails. */
public final class Selection {
  private static final int FEW_PRIVATE = 20;
  private static final double PRIVATE_SHARE = 0.125;

  /** In branches and methods. */
  private static final int MUCH_CODE = 3;

  private static final int MANY_GOALS = 4;
  private static final double PRIVATE_SHARE_FOR_GOALS = 0.08;

  /** A kind of test is chosen only for what the kinds before it leave uncovered. */
  private enum Kind {
    OBSERVABLE,
    VARIED,
    WEAK,
    PRIVATE_NAMES;

    static Kind of(Candidate test) {
      return test.has(Trait.PRIVATE_NAMES)
          ? PRIVATE_NAMES
          : test.has(Trait.WEAK) ? WEAK : test.has(Trait.VARIED) ? VARIED : OBSERVABLE;
    }
  }

  private static final class Option {
    Candidate test;
    final Kind kind;
    final int rank;
    final int[] covers;
    final double cost;
    double worth;
    boolean tried;

    Option(Candidate test, int rank, int[] covers) {
      this.test = test;
      this.rank = rank;
      this.covers = covers;
      kind = Kind.of(test);
      // Of the poorer kinds there should be few, even at the price of length.
      cost = kind == Kind.OBSERVABLE || kind == Kind.VARIED ? test.cost() : 1 + test.cost() / 100;
    }
  }

  private final Map<Long, Integer> codeNumbers = new HashMap<>();
  private final Map<Long, Integer> goalNumbers = new HashMap<>();
  private final List<Option> options = new ArrayList<>();
  private final Map<Draft, Option> chosen = new LinkedHashMap<>();
  private final Map<String, Integer> testsByMethod = new HashMap<>();
  private final ToIntFunction<String> mostTests;
  private final int[] timesCovered;
  private final BitSet isCode = new BitSet();

  /**
   * @param pinned what existing tests already cover
   * @param mostTests the cap on tests, by Class#method
   */
  public Selection(
      List<Candidate> offered, List<Coverage> pinned, ToIntFunction<String> mostTests) {
    this.mostTests = mostTests;
    for (Candidate test : offered) {
      long[] goals = Kind.of(test) == Kind.WEAK ? new long[0] : test.draft().goals;
      options.add(
          new Option(test, options.size(), number(Coverage.of(test.draft()).code(), goals)));
    }
    List<int[]> covered = pinned.stream().map(old -> number(old.code(), old.goals())).toList();
    timesCovered = new int[codeNumbers.size() + goalNumbers.size()];
    codeNumbers.values().forEach(isCode::set);
    covered.stream().flatMapToInt(Arrays::stream).forEach(target -> timesCovered[target]++);
    pinned.forEach(old -> testsByMethod.merge(old.method(), 1, Integer::sum));
  }

  /** The chosen tests, most valuable first. */
  public List<Candidate> chosen() {
    return chosen.values().stream().map(option -> option.test).toList();
  }

  /** Chooses tests for whatever is not covered. Earlier choices stay. */
  public void fill() {
    for (Kind kind : Kind.values()) {
      List<Option> added = chooseGreedily(kind);
      // Later choices may have made an earlier one needless.
      added.sort(Comparator.comparingDouble(option -> -option.cost));
      for (Option option : added) {
        if (Arrays.stream(option.covers).allMatch(target -> timesCovered[target] > 1)) {
          reject(option.test);
          option.tried = false;
        }
      }
    }
  }

  /** Removes a chosen test for good. */
  public void reject(Candidate test) {
    Option option = chosen.remove(test.draft());
    if (option != null) {
      count(option, -1);
    }
  }

  /** Puts a chosen test's new form in its place. */
  public void revise(Candidate test) {
    Option option = chosen.get(test.draft());
    if (option != null) {
      option.test = test;
    }
  }

  private List<Option> chooseGreedily(Kind kind) {
    PriorityQueue<Option> queue =
        new PriorityQueue<>(
            Comparator.<Option>comparingDouble(option -> -option.worth)
                .thenComparingInt(option -> option.rank));
    for (Option option : options) {
      if (option.kind == kind && !option.tried) {
        option.worth = worth(option);
        queue.add(option);
      }
    }
    List<Option> added = new ArrayList<>();
    for (Option best; (best = queue.poll()) != null && best.worth > 0; ) {
      // Worth only falls, so only the head of the queue needs to be up to date.
      double worth = worth(best);
      if (worth < best.worth) {
        best.worth = worth;
        queue.add(best);
      } else if (kind != Kind.PRIVATE_NAMES || isWorthPrivateNames(best)) {
        best.tried = true;
        chosen.put(best.test.draft(), best);
        count(best, 1);
        added.add(best);
      }
    }
    return added;
  }

  /** Such tests end with the next renaming, so past a small share each must bring real code. */
  private boolean isWorthPrivateNames(Option option) {
    long already = chosen.values().stream().filter(each -> each.kind == option.kind).count();
    long code =
        Arrays.stream(option.covers)
            .filter(target -> timesCovered[target] == 0 && isCode.get(target))
            .count();
    long goals =
        Arrays.stream(option.covers).filter(target -> timesCovered[target] == 0).count() - code;
    boolean isFirstTestOfInjectedState =
        option.test.has(Trait.INJECTED_STATE)
            && testsByMethod.getOrDefault(option.test.draft().method, 0) == 0;
    return code >= MUCH_CODE
        || ((code > 0 || isFirstTestOfInjectedState)
            && already < Math.max(FEW_PRIVATE, chosen.size() * PRIVATE_SHARE))
        || (goals >= MANY_GOALS && already + 1 <= chosen.size() * PRIVATE_SHARE_FOR_GOALS);
  }

  private double worth(Option option) {
    String method = option.test.draft().method;
    if (testsByMethod.getOrDefault(method, 0) >= mostTests.applyAsInt(method)) {
      return 0;
    }
    int uncovered = 0;
    for (int target : option.covers) {
      uncovered += timesCovered[target] == 0 ? 1 : 0;
    }
    return uncovered / option.cost;
  }

  private void count(Option option, int change) {
    for (int target : option.covers) {
      timesCovered[target] += change;
    }
    testsByMethod.merge(option.test.draft().method, change, Integer::sum);
  }

  private int[] number(long[] code, long[] goals) {
    return IntStream.concat(number(code, codeNumbers), number(goals, goalNumbers)).toArray();
  }

  private IntStream number(long[] ids, Map<Long, Integer> numbers) {
    return Arrays.stream(ids)
        .distinct()
        .mapToInt(id -> numbers.computeIfAbsent(id, x -> codeNumbers.size() + goalNumbers.size()));
  }
}
