package dev.holdfast.worker.mutate;

import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The switch. Each mutated instruction is a point with up to four variants. A run either has one
 * mutant switched on, or runs the real code and notes which mutants it infects: those that would
 * have computed something else. Only the traced thread is affected.
 */
public final class Mutants {
  static final int VARIANTS = 4;
  static final int NONE = -1;

  private static final int MOST_POINTS = 1 << 20;
  private static final int ALL_VARIANTS = (1 << VARIANTS) - 1;
  private static final int SWITCHED_ON = 1 << VARIANTS;

  /** By point, a bit for each variant. A point with none costs one predictable branch. */
  private static final byte[] WATCHED = new byte[MOST_POINTS];

  private static final byte[] INFECTED = new byte[MOST_POINTS];
  private static final List<@Nullable Mutant> BY_ID = new ArrayList<>();
  private static final Map<Long, Integer> POINTS = new HashMap<>();

  private static int[] infected = new int[256];
  private static int infections;
  private static int watchedEverywhere;
  private static int switchedOn = NONE;

  private Mutants() {}

  /** Numbers a point, or gives {@link #NONE} when there is no room. A null kind is no variant. */
  static synchronized int point(
      MethodSite method, int index, int line, Mutant.@Nullable Kind... kinds) {
    long key = (long) method.id << 32 | index;
    if (POINTS.size() < MOST_POINTS && !POINTS.containsKey(key)) {
      POINTS.put(key, POINTS.size());
      for (int variant = 0; variant < VARIANTS; variant++) {
        Mutant.Kind kind = variant < kinds.length ? kinds[variant] : null;
        int place = index * VARIANTS + variant;
        BY_ID.add(kind == null ? null : new Mutant(BY_ID.size(), kind, method, line, place));
      }
    }
    return POINTS.getOrDefault(key, NONE);
  }

  /** Those of the classes loaded so far. */
  public static synchronized List<Mutant> all() {
    return BY_ID.stream().filter(Objects::nonNull).collect(Collectors.toList());
  }

  public static synchronized Mutant byId(int id) {
    return Objects.requireNonNull(BY_ID.get(id));
  }

  /** Whether runs of the real code should note this mutant's infection. */
  public static void watch(Mutant mutant, boolean watched) {
    int bit = 1 << mutant.id % VARIANTS;
    int others = WATCHED[mutant.id / VARIANTS] & ~bit;
    WATCHED[mutant.id / VARIANTS] = (byte) (watched ? others | bit : others);
  }

  static void watchAll(boolean watched) {
    watchedEverywhere = watched ? ALL_VARIANTS : 0;
  }

  /** The ids of the watched mutants that were infected since the last call, in that order. */
  public static int[] takeInfected() {
    int[] taken = Arrays.copyOf(infected, infections);
    for (int id : taken) {
      INFECTED[id / VARIANTS] = 0;
    }
    infections = 0;
    return taken;
  }

  public static void switchOn(Mutant mutant) {
    switchedOn = mutant.id;
    WATCHED[mutant.id / VARIANTS] |= (byte) SWITCHED_ON;
  }

  public static void switchOff() {
    if (switchedOn != NONE) {
      WATCHED[switchedOn / VARIANTS] &= (byte) ~SWITCHED_ON;
      switchedOn = NONE;
    }
  }

  static boolean isIdle(int point) {
    return (WATCHED[point] | watchedEverywhere) == 0;
  }

  /**
   * The variant to run in place of the real code, or {@link #NONE}.
   *
   * @param differing a bit for each variant that would compute something else this time
   */
  static int choose(int point, int differing) {
    if (switchedOn != NONE) {
      int variant = switchedOn % VARIANTS;
      boolean applies = switchedOn / VARIANTS == point && (differing >> variant & 1) != 0;
      return applies && isInTracedCall() ? variant : NONE;
    }
    int fresh = differing & (WATCHED[point] | watchedEverywhere) & ~INFECTED[point];
    if (fresh != 0 && isInTracedCall()) {
      noteInfection(point, fresh);
    }
    return NONE;
  }

  /** What a static initializer does lasts, so it must always run the real code. */
  private static boolean isInTracedCall() {
    return Trace.isTraced() && !Trace.isInitializing();
  }

  private static void noteInfection(int point, int variants) {
    INFECTED[point] |= (byte) variants;
    if (infections + VARIANTS > infected.length) {
      infected = Arrays.copyOf(infected, infected.length * 2);
    }
    for (int variant = 0; variant < VARIANTS; variant++) {
      if ((variants >> variant & 1) != 0) {
        infected[infections++] = point * VARIANTS + variant;
      }
    }
  }
}
