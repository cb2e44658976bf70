package dev.holdfast.walk.search;

import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A walk so far. Trails share their beginnings. */
final class Trail {
  final int seed;
  final int length;
  private final @Nullable Trail before;
  private final @Nullable Move last;

  /**
   * @param from the key of the view that the step was taken in
   * @param changedPage whether anything that is shown differed afterwards
   */
  record Move(Step step, Offer offer, String behaviour, int from, boolean changedPage) {
    Move doneAs(Step other) {
      return new Move(other, offer, behaviour, from, changedPage);
    }
  }

  Trail(int seed) {
    this(seed, null, null);
  }

  private Trail(int seed, @Nullable Trail before, @Nullable Move last) {
    this.seed = seed;
    this.before = before;
    this.last = last;
    length = before == null ? 0 : before.length + 1;
  }

  Trail then(Move move) {
    return new Trail(seed, this, move);
  }

  Trail then(List<Move> moves) {
    Trail trail = this;
    for (Move move : moves) {
      trail = trail.then(move);
    }
    return trail;
  }

  /** The last moves, newest first. */
  List<Move> latest(int most) {
    List<Move> moves = new ArrayList<>();
    for (Trail at = this; at != null && at.last != null && moves.size() < most; at = at.before) {
      moves.add(at.last);
    }
    return moves;
  }

  List<Move> moves() {
    List<Move> moves = latest(length);
    Collections.reverse(moves);
    return moves;
  }

  Walk walk() {
    return new Walk(seed, moves().stream().map(Move::step).toList());
  }
}
