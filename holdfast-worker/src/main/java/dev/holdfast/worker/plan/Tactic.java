package dev.holdfast.worker.plan;

/** A way to build a call's inputs. */
enum Tactic {
  /** Constructors and setters; an object that has none is made as the run made it. */
  GUESS(false, 0, false),
  /** The calls by which the run made each object. */
  HISTORY(true, 0, false),
  SECOND_GUESS(false, 1, false),
  /** As {@link #GUESS}, adding to the collections that getters hand out, as entities' do. */
  OPEN_COLLECTIONS(false, 0, false),
  /** Objects from outside the included code are stubs. */
  STUBS(false, 0, false),
  /** As {@link #GUESS}, with private fields set by name where no setter reaches them. */
  RESTORE(false, 0, true),
  /** All but the stubs comes from a file. */
  FILE(false, 0, true);

  final boolean prefersHistory;
  final int makerRank;
  final boolean restores;

  Tactic(boolean prefersHistory, int makerRank, boolean restores) {
    this.prefersHistory = prefersHistory;
    this.makerRank = makerRank;
    this.restores = restores;
  }
}
