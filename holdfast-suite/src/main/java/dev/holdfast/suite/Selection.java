package dev.holdfast.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A runner's run, skip and expected-failure lists. */
final class Selection {
  private final List<List<Specifier>> runLists = new ArrayList<>();
  private final List<Entry> skips = new ArrayList<>();
  private final List<Entry> expectedFailures = new ArrayList<>();

  /** What the lists say about one check. */
  static final class Choice {
    final boolean skipped;
    final boolean failureExpected;

    private Choice(boolean skipped, boolean failureExpected) {
      this.skipped = skipped;
      this.failureExpected = failureExpected;
    }
  }

  private static final class Entry {
    final Specifier specifier;

    /** The depth of the group whose end removes the entry; zero for none. */
    final int depth;

    Entry(Specifier specifier, int depth) {
      this.specifier = specifier;
      this.depth = depth;
    }
  }

  void skip(List<Specifier> specifiers, int depth) {
    specifiers.forEach(specifier -> skips.add(new Entry(specifier, depth)));
  }

  void expectFailure(List<Specifier> specifiers, int depth) {
    specifiers.forEach(specifier -> expectedFailures.add(new Entry(specifier, depth)));
  }

  <E extends Throwable> void restrictedTo(List<Specifier> runList, Body<E> body) throws E {
    runLists.add(runList);
    try {
      body.run();
    } finally {
      runLists.remove(runLists.size() - 1);
    }
  }

  Choice consult(Runner runner) {
    boolean selected = true;
    for (List<Specifier> runList : runLists) {
      selected &= runList.isEmpty() || Specifiers.countMatches(runList, runner) > 0;
    }
    boolean skipped = skips(runner);
    return new Choice(skipped || !selected, matches(expectedFailures, runner));
  }

  boolean skips(Runner runner) {
    return matches(skips, runner);
  }

  /** Removes the entries made at this depth or deeper. */
  void forgetFrom(int depth) {
    skips.removeIf(entry -> entry.depth >= depth);
    expectedFailures.removeIf(entry -> entry.depth >= depth);
  }

  private static boolean matches(List<Entry> entries, Runner runner) {
    List<Specifier> specifiers =
        entries.stream().map(entry -> entry.specifier).collect(Collectors.toList());
    return Specifiers.countMatches(specifiers, runner) > 0;
  }
}
