package dev.holdfast.explore.build;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The moves that give a value of one type. */
final class Makers {
  /** The type's own constructors, factories, constants and builders, or its lambdas. */
  final List<Move> own = new ArrayList<>();

  /** Those of its subtypes, and factories elsewhere. */
  final List<Move> related = new ArrayList<>();

  /** Methods of other objects that happen to return one, and members that are not public. */
  final List<Move> roundabout = new ArrayList<>();

  /** For a map, or another JDK object that starts empty: how to fill it. */
  @Nullable Move put;

  boolean isEmpty() {
    return own.isEmpty() && related.isEmpty() && roundabout.isEmpty();
  }
}
