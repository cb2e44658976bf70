package dev.holdfast.explore.search;

import dev.holdfast.explore.values.Dice;
import dev.holdfast.worker.trace.MethodSite;
import org.jspecify.annotations.Nullable;

/** Something that the search aims at, with the entries to start from. */
abstract class Goal {
  final MethodSite method;

  /** Entries that get as far as the goal's instruction. */
  final Reservoir arrivals = new Reservoir(6);

  /** The entry that has come nearest. */
  @Nullable Entry nearest;

  /** Rounds spent on it since it last came nearer. */
  int effort;

  Goal(MethodSite method) {
    this.method = method;
  }

  abstract boolean isOpen();

  Entry start(Dice dice) {
    return nearest != null && dice.oneIn(2) ? nearest : arrivals.pick(dice);
  }
}
