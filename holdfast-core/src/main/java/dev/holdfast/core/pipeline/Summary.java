package dev.holdfast.core.pipeline;

import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.project.TestLibrary;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.write.Conflict;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What became of a run of the pipeline. {@link SummaryText} and {@link SummaryJson} show it. */
public final class Summary {
  /** The calls that were dropped for one reason: for each method, why one of them was. */
  static final class Drops {
    long count;
    long reachedAnyway;
    final TreeMap<String, String> details = new TreeMap<>();
  }

  final Map<DropReason, Drops> drops = new EnumMap<>(DropReason.class);
  final Set<String> notes = new TreeSet<>();
  final List<Delivery> deliveries = new ArrayList<>();
  final List<Path> files = new ArrayList<>();

  private final Map<String, Conflict> conflicts = new TreeMap<>();
  private final Set<Long> reached = new HashSet<>();
  private final Set<Long> kept = new HashSet<>();
  private final Set<Long> goals = new HashSet<>();
  private final Set<Long> enteredMethods = new HashSet<>();
  private final Map<String, Integer> testCountsByMethod = new HashMap<>();

  List<UntestedMethod> untestedMethods = List.of();

  /** False if the branches that ran are known only from a replay. */
  boolean isRunMeasured = true;

  /** All that the searched classes have; empty if there was no search. */
  private Set<Long> allBranches = Set.of();

  private Set<Long> allMutants = Set.of();

  /** What a shard says in place of all the rest, since it writes no tests. */
  @Nullable String stored;

  private int tests;
  private int privateNameTests;
  private int variedTests;
  private int alreadyPinned;
  private long secretsReplaced;

  Summary() {}

  public void note(String text) {
    notes.add(text);
  }

  /** Counts calls of which nothing more is known. */
  public void drop(DropReason reason, long count) {
    if (count > 0) {
      drops.computeIfAbsent(reason, none -> new Drops()).count += count;
    }
  }

  public void replacedSecrets(long count) {
    secretsReplaced += count;
  }

  /** Has the summary say what share of these branches and mutants the tests cover. */
  public void outOf(Set<Long> branches, Set<Long> mutants) {
    allBranches = branches;
    allMutants = mutants;
  }

  /**
   * Replaces the branches that the replays reached by those of the real runs.
   *
   * @param initializerSlots what the tests reach in static initializers
   */
  public void setRunCoverage(
      Set<Long> branches,
      Set<Long> initializerSlots,
      List<UntestedMethod> untested,
      boolean isMeasured) {
    reached.clear();
    reached.addAll(branches);
    initializerSlots.stream().filter(branches::contains).forEach(kept::add);
    // Variations may reach branches although no run did.
    kept.retainAll(branches);
    untestedMethods = List.copyOf(untested);
    isRunMeasured = isMeasured;
  }

  /** Whether a written or existing test runs the method with this entry id. */
  public boolean hasTestThatEnters(long entryId) {
    return enteredMethods.contains(entryId);
  }

  /** The written and existing tests whose call under test is this Class#method. */
  public int countTestsOf(String method) {
    return testCountsByMethod.getOrDefault(method, 0);
  }

  /** Why a call of this Class#method gave no test, if one did not. */
  public Optional<Message.Dropped> findDrop(String method) {
    for (Map.Entry<DropReason, Drops> each : drops.entrySet()) {
      // A lost worker's activity is the method followed by its stage.
      String detail =
          each.getValue()
              .details
              .getOrDefault(method, each.getValue().details.get(method + " (replaying)"));
      if (detail != null) {
        return Optional.of(new Message.Dropped(each.getKey(), method, detail));
      }
    }
    return Optional.empty();
  }

  public boolean isOutOfTime() {
    return drops.containsKey(DropReason.OUT_OF_TIME);
  }

  /** Whether the budget cut the work short, or code ran and has no test at all. */
  public boolean isInconclusive() {
    boolean hasLosses = !untestedMethods.isEmpty() || !drops.isEmpty();
    return (stored == null && isOutOfTime()) || (hasLosses && hasNoTest());
  }

  /**
   * Whether no test was written and none exists already. A shard writes none, and does not count.
   */
  public boolean hasNoTest() {
    return stored == null && tests == 0 && alreadyPinned == 0;
  }

  public Collection<Conflict> conflicts() {
    return conflicts.values();
  }

  /** The figures, by their names in JSON. */
  public Map<String, Long> counts() {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("tests", (long) tests);
    counts.put("files", (long) files.size());
    counts.put("privateNameTests", (long) privateNameTests);
    counts.put("variedTests", (long) variedTests);
    counts.put("alreadyPinned", (long) alreadyPinned);
    counts.put("conflicts", (long) conflicts.size());
    counts.put("branchesKept", (long) branchesKept());
    counts.put("branchesReached", (long) branchesReached());
    counts.put("dropped", drops.values().stream().mapToLong(each -> each.count).sum());
    counts.put("untestedMethods", (long) untestedMethods.size());
    counts.put("secretsReplaced", secretsReplaced);
    if (!allMutants.isEmpty()) {
      counts.put("branches", (long) allBranches.size());
      counts.put("branchesCovered", allBranches.stream().filter(kept::contains).count());
      counts.put("mutants", (long) allMutants.size());
      counts.put("mutantsExposed", allMutants.stream().filter(goals::contains).count());
    }
    return counts;
  }

  int tests() {
    return tests;
  }

  int privateNameTests() {
    return privateNameTests;
  }

  int variedTests() {
    return variedTests;
  }

  int alreadyPinned() {
    return alreadyPinned;
  }

  long secretsReplaced() {
    return secretsReplaced;
  }

  /** Of those that a real run reached, if there was one. */
  int branchesKept() {
    return reached.isEmpty() ? kept.size() : (int) kept.stream().filter(reached::contains).count();
  }

  int branchesReached() {
    return reached.size();
  }

  public void drop(DropReason reason, String method, String detail) {
    Drops same = drops.computeIfAbsent(reason, none -> new Drops());
    same.count++;
    same.reachedAnyway += detail.endsWith(Message.Dropped.REACHED_ANYWAY) ? 1 : 0;
    same.details.merge(method, detail, (one, other) -> one.compareTo(other) <= 0 ? one : other);
  }

  void reach(long[] branches) {
    Arrays.stream(branches).forEach(reached::add);
  }

  void keep(Draft test) {
    Arrays.stream(test.branches).forEach(kept::add);
    Arrays.stream(test.goals).forEach(goals::add);
    addTestedMethods(test);
  }

  /** Also for a call whose existing test expects another outcome. */
  void addTestedMethods(Draft test) {
    Arrays.stream(test.entries).forEach(enteredMethods::add);
    testCountsByMethod.merge(test.method, 1, Integer::sum);
  }

  void conflict(Conflict conflict) {
    conflicts.putIfAbsent(conflict.test(), conflict);
  }

  void alreadyPinned(Candidate test) {
    alreadyPinned++;
    keep(test.draft());
  }

  Set<TestLibrary> needed() {
    Set<TestLibrary> needed = EnumSet.noneOf(TestLibrary.class);
    deliveries.forEach(delivery -> needed.addAll(delivery.needed()));
    return needed;
  }

  void wrote(Destination destination, List<TestSource> sources, List<Path> written) {
    files.addAll(written);
    for (TestSource source : sources) {
      tests += source.tests().size();
      variedTests +=
          (int) source.tests().stream().filter(t -> t.candidate().has(Trait.VARIED)).count();
      privateNameTests +=
          (int) source.tests().stream().filter(t -> t.candidate().has(Trait.PRIVATE_NAMES)).count();
    }
    if (sources.stream()
        .flatMap(source -> source.tests().stream())
        .anyMatch(test -> test.candidate().has(Trait.USES_FONTS))) {
      note(
          "Some tests measure text, and need the fonts of this machine. In JUnit 5 they are tagged \"fonts\".");
    }
    if (!sources.isEmpty()) {
      deliveries.add(Delivery.of(destination, sources));
    }
    TestBed bed = destination.bed();
    if (bed != null) {
      notes.addAll(
          bed.warningsAbout(
              sources.stream().map(TestSource::className).toList(), destination.framework()));
    }
  }
}
