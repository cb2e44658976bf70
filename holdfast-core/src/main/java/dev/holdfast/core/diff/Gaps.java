package dev.holdfast.core.diff;

import dev.holdfast.explore.diff.CoverageGoal;
import dev.holdfast.explore.diff.Reach;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changed code that no compared call ran. */
final class Gaps {
  /** One build's targets, and what the searches of that build reached. */
  private static final class Tally {
    final Set<MethodId> targets = new TreeSet<>();
    final Set<MethodId> withoutEntrance = new HashSet<>();
    final Map<MethodId, List<CoverageGoal>> goals = new HashMap<>();
    final Map<String, Set<Integer>> openLines = new HashMap<>();
    final Map<String, Long> comparedByClass = new HashMap<>();
  }

  final Set<String> requestedResources = new HashSet<>();
  private final Tally old = new Tally();
  private final Tally fresh = new Tally();
  private final BitSet reachedGoals = new BitSet();
  private final Changes fromOld;

  Gaps(Changes fromOld) {
    this.fromOld = fromOld;
  }

  void expect(boolean isOld, Targets targets) {
    Tally tally = isOld ? old : fresh;
    tally.targets.addAll(targets.methods);
    tally.withoutEntrance.addAll(targets.withoutEntrance);
    tally.goals.putAll(targets.goals);
  }

  void take(boolean isOld, Reach reach) {
    Tally tally = isOld ? old : fresh;
    tally.comparedByClass.merge(reach.className, reach.compared, Math::max);
    reach.openLines.forEach(
        (method, lines) ->
            tally.openLines.computeIfAbsent(method, none -> new TreeSet<>(lines)).retainAll(lines));
    reachedGoals.or(reach.reachedGoals);
    requestedResources.addAll(reach.requestedResources);
  }

  long compared() {
    return Stream.of(old, fresh)
        .flatMap(tally -> tally.comparedByClass.values().stream())
        .mapToLong(count -> count)
        .sum();
  }

  /**
   * One method to compare, by its newest name.
   *
   * @param isChanged false for one that is compared only because all are
   * @param openLines where a branch was never taken; null if it never ran
   * @param unreachedChanges where changed code was not reached, for each build that has some
   */
  record Method(
      String name,
      boolean hasEntrance,
      boolean isChanged,
      @Nullable Set<Integer> openLines,
      List<String> unreachedChanges) {}

  List<Method> methods() {
    Map<MethodId, Method> methods = new TreeMap<>();
    fresh.targets.forEach(id -> methods.put(id, methodOf(id, fresh)));
    old.targets.forEach(
        id -> methods.merge(fromOld.counterpartOf(id), methodOf(id, old), Gaps::merge));
    return List.copyOf(methods.values());
  }

  private static Method merge(Method inNew, Method inOld) {
    // Code that nothing calls in one build cannot make a difference there.
    List<String> unreached =
        Stream.of(inNew, inOld)
            .filter(Method::hasEntrance)
            .flatMap(method -> method.unreachedChanges.stream())
            .toList();
    // A run on the old build ran the new code too, though its branches went unseen.
    return new Method(
        inNew.name,
        inNew.hasEntrance || inOld.hasEntrance,
        inNew.isChanged || inOld.isChanged,
        inNew.openLines == null && inOld.openLines != null ? Set.of() : inNew.openLines,
        unreached);
  }

  private Method methodOf(MethodId id, Tally tally) {
    String name =
        id.readable() + (tally == old && fromOld.onlyOurs.contains(id) ? " of the old build" : "");
    List<CoverageGoal> goals = tally.goals.getOrDefault(id, List.of());
    Set<Integer> openLines = tally.openLines.get(id.toString());
    if (openLines == null && goals.stream().anyMatch(goal -> reachedGoals.get(goal.id))) {
      openLines = Set.of();
    }
    Set<Integer> unreachedLines =
        goals.stream()
            .filter(goal -> !reachedGoals.get(goal.id))
            .map(goal -> goal.line)
            .collect(Collectors.toCollection(TreeSet::new));
    String lines = formatLines(unreachedLines);
    String build = tally == old ? "the old build" : "the new build";
    return new Method(
        name,
        !tally.withoutEntrance.contains(id),
        tally.goals.containsKey(id),
        openLines,
        unreachedLines.isEmpty()
            ? List.of()
            : List.of(lines.isEmpty() ? "in " + build : lines + " of " + build));
  }

  /** As in "lines 3, 7"; empty if none of them is known. */
  static String formatLines(Set<Integer> lines) {
    List<String> known = lines.stream().filter(line -> line > 0).map(String::valueOf).toList();
    return known.isEmpty()
        ? ""
        : (known.size() == 1 ? "line " : "lines ") + String.join(", ", known);
  }
}
