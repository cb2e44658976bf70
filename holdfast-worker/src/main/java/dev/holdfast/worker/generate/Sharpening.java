package dev.holdfast.worker.generate;

import dev.holdfast.worker.mutate.Mutant;
import dev.holdfast.worker.mutate.Sharpener;
import dev.holdfast.worker.mutate.Sharpener.Sharpened;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.observe.Observer;
import dev.holdfast.worker.observe.Observer.Observation;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Sites;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tries recorded tests against mutants, spending little on any one mutant or test. */
final class Sharpening {
  private static final int MOST_TRIES = 10;
  private static final int MOST_TRIES_WITH_CHECKS = 3;
  private static final long EFFORT_A_TEST = 6_000_000;

  /** Other classes' mutants get less, or the work would grow with the square of the program. */
  private static final long EFFORT_A_TEST_ELSEWHERE = 1_000_000;

  private static final long EFFORT_A_CLASS_ELSEWHERE = 12_000_000;

  private final String className;

  private final Observer observer;
  private final Sharpener sharpener;
  private final Map<Mutant, Integer> tries = new HashMap<>();
  private final Set<Mutant> exposed = new HashSet<>();

  Sharpening(String className, Lab lab, Observer observer) {
    this.className = className;
    this.observer = observer;
    sharpener = new Sharpener(lab, observer);
  }

  /** Whether a mutant in a method that these slots belong to is still worth trying. */
  boolean hasSurvivorAt(BitSet slots) {
    Set<MethodSite> methods = methodsOf(slots);
    boolean mayGoElsewhere = sharpener.effort() < EFFORT_A_CLASS_ELSEWHERE;
    return tries.keySet().stream()
        .anyMatch(
            mutant ->
                methods.contains(mutant.method)
                    && isOpen(mutant)
                    && (mayGoElsewhere || isOwn(mutant)));
  }

  /** The test with the mutants that it is the first to expose, and checks that add to those. */
  Sharpened sharpen(Observation plain, Access access, List<String> ignoredNames) {
    long start = sharpener.effort();
    Set<MethodSite> acting = methodsOf(plain.actSlots);
    Predicate<Mutant> isAffordable =
        mutant ->
            isOwn(mutant)
                ? sharpener.effort() - start < EFFORT_A_TEST
                : acting.contains(mutant.method)
                    && sharpener.effort() - start < EFFORT_A_TEST_ELSEWHERE
                    && start < EFFORT_A_CLASS_ELSEWHERE;
    Sharpened sharp =
        sharpener.sharpen(
            plain,
            () -> observer.facts(plain.test, access, ignoredNames),
            mutant ->
                isOpen(mutant)
                    && isAffordable.test(mutant)
                    && tries.merge(mutant, 1, Integer::sum) > 0,
            mutant ->
                tries.getOrDefault(mutant, 0) <= MOST_TRIES_WITH_CHECKS
                    && isAffordable.test(mutant));
    exposed.addAll(sharp.exposed);
    return sharp;
  }

  private boolean isOpen(Mutant mutant) {
    return !exposed.contains(mutant) && tries.getOrDefault(mutant, 0) < MOST_TRIES;
  }

  private boolean isOwn(Mutant mutant) {
    return mutant.method.owner.equals(className) || mutant.method.owner.startsWith(className + '$');
  }

  private static Set<MethodSite> methodsOf(BitSet slots) {
    return slots.stream().mapToObj(slot -> Sites.slot(slot).method).collect(Collectors.toSet());
  }
}
