package dev.holdfast.walk.search;

import dev.holdfast.walk.model.Kind;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The record of an action, and of those that look like it and did the same when first tried. */
final class Habit {
  final String behaviour;
  final Kind kind;
  int tries;
  int effects;

  /** Tries since the last that found anything new. */
  int barren;

  /** Near 1 or more after tries that found something new, the first aside, and fading. */
  double luck;

  /** The shapes of the fields that its code has read. */
  final Set<String> reads = new HashSet<>();

  boolean wasRepeated;
  boolean startsTimer;

  /** A random factor on its worth. It lasts until the next try, so that a walk keeps to its aim. */
  double whim = 1;

  /** The kind of dialog that it has been seen to open; empty if none. */
  String dialog = "";

  private final Map<String, Integer> triesByCircumstance = new HashMap<>();

  private final double fading;
  private int visitsToNewGround;
  private int discoveries;

  Habit(String behaviour, Offer first) {
    this.behaviour = behaviour;
    kind = first.kind();
    // Where each try has a value of its own, one says less of a circumstance.
    fading = first.isOpen() ? 0.55 : 0.3;
  }

  /** Notes whether a first try in some view led to a view that was new. */
  void ventured(boolean discovered) {
    visitsToNewGround++;
    discoveries += discovered ? 1 : 0;
  }

  /** The chance that a first try in another view does. */
  double chanceOfDiscovery() {
    return discoveries / (visitsToNewGround + 1.0);
  }

  int triesIn(String circumstance) {
    return triesByCircumstance.getOrDefault(circumstance, 0);
  }

  void count(Collection<String> circumstances) {
    circumstances.forEach(name -> triesByCircumstance.merge(name, 1, Integer::sum));
  }

  void judge(boolean hadEffect, boolean foundNew) {
    tries++;
    effects += hadEffect || foundNew ? 1 : 0;
    barren = foundNew ? 0 : barren + 1;
    luck = 0.5 * luck + (foundNew && tries > 1 ? 1 : 0);
  }

  boolean isEffective() {
    return 3 * effects > tries;
  }

  /** 1 for a circumstance that it was never tried in, and soon near 0. */
  double novelty(String circumstance) {
    return Math.pow(fading, triesIn(circumstance));
  }

  double novelty(Collection<String> circumstances) {
    double sum = 0;
    for (String circumstance : circumstances) {
      sum += novelty(circumstance);
    }
    return sum;
  }
}
