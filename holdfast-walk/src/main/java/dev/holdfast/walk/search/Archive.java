package dev.holdfast.walk.search;

import static java.util.Objects.requireNonNull;

import dev.holdfast.worker.walk.Dice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The states worth going on from, each with the shortest known way to it. */
final class Archive {
  private static final int CONTESTANTS = 60;
  private static final int MOST_MILESTONES = 2000;

  private final Dice dice;
  private final Map<Integer, Place> byView = new LinkedHashMap<>();
  private final List<Place> milestones = new ArrayList<>();
  private final List<Place> nearChanges = new ArrayList<>();
  private final Map<String, Trail> shortestOffering = new HashMap<>();

  /** A state, and a way to it. */
  record Place(Trail trail, View view) {}

  Archive(Dice dice) {
    this.dice = dice;
  }

  /**
   * Keeps a state if its view is new, or the way to it shorter.
   *
   * @return whether it offers a family of actions that no state did before
   */
  boolean see(Trail trail, View view) {
    boolean newAction = false;
    for (Offer offer : view.offers) {
      newAction |= !offer.action().guess() && !shortestOffering.containsKey(offer.family());
      shortestOffering.merge(offer.family(), trail, Archive::shorter);
      shortestOffering.merge(offer.role(), trail, Archive::shorter);
    }
    byView.merge(
        view.key,
        new Place(trail, view),
        (known, other) -> other.trail.length <= known.trail.length ? other : known);
    return newAction;
  }

  /** Keeps a state that was reached by new code, which its view may not show. */
  void keepMilestone(Trail trail, View view) {
    if (milestones.size() == MOST_MILESTONES) {
      milestones.remove(dice.between(0, MOST_MILESTONES - 1));
    }
    milestones.add(new Place(trail, view));
  }

  void keepNearChange(Trail trail, View view) {
    nearChanges.add(new Place(trail, view));
  }

  /** A state in which an action has run changed code. */
  Optional<Place> nearChange() {
    return dice.weighted(nearChanges, place -> 1.0 / (5 + place.trail.length));
  }

  boolean knows(View view) {
    return byView.containsKey(view.key);
  }

  /** A view that has been seen. */
  View view(int key) {
    return requireNonNull(byView.get(key)).view;
  }

  int views() {
    return byView.size();
  }

  /**
   * Shorter ways that may end as a trail does, the boldest first. Each goes straight to one of its
   * last steps, and the last only leaves out the steps that did nothing.
   */
  List<Trail> shortCuts(Trail trail) {
    List<Trail.Move> all = trail.moves();
    List<Trail.Move> effective =
        IntStream.range(0, all.size())
            .filter(i -> all.get(i).changedPage() || i == all.size() - 1)
            .mapToObj(all::get)
            .toList();
    List<Trail> ways = new ArrayList<>();
    Trail start = new Trail(trail.seed);
    for (int kept = 1; kept < effective.size() - 1; kept += 1 + kept / 2) {
      List<Trail.Move> tail = effective.subList(effective.size() - kept, effective.size());
      Offer first = tail.get(0).offer();
      Trail way =
          shortestOffering.getOrDefault(
              first.role(), shortestOffering.getOrDefault(first.family(), start));
      if (way.length + kept < effective.size()) {
        ways.add(start.then(way.moves()).then(tail));
      }
    }
    if (effective.size() < all.size()) {
      ways.add(start.then(effective));
    }
    return ways;
  }

  /** Some of the states to choose among: all, while they are few. */
  List<Place> contestants() {
    List<Place> contestants = new ArrayList<>(sample(List.copyOf(byView.values()), CONTESTANTS));
    contestants.addAll(sample(milestones, CONTESTANTS / 3));
    return contestants;
  }

  private List<Place> sample(List<Place> places, int most) {
    return places.size() <= most
        ? places
        : Stream.generate(() -> dice.any(places)).limit(most).toList();
  }

  private static Trail shorter(Trail known, Trail other) {
    return other.length < known.length ? other : known;
  }
}
