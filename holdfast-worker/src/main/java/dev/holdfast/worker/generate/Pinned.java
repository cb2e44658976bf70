package dev.holdfast.worker.generate;

import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Sites;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What one worker made of the recordings. */
public final class Pinned {
  /** By top-level class. */
  public final Map<String, RecordedTests> byClass = new TreeMap<>();

  public final Predicate<String> holdsSecret;

  /** The methods that the recorded runs entered. */
  public final Set<MethodSite> entered = new HashSet<>();

  Pinned(Predicate<String> holdsSecret, BitSet reached) {
    this.holdsSecret = holdsSecret;
    reached.stream().forEach(slot -> entered.add(Sites.slot(slot).method));
  }
}
