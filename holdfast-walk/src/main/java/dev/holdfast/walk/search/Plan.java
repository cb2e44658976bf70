package dev.holdfast.walk.search;

import dev.holdfast.walk.model.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Looks ahead over the known views, for the action that leads soonest to something worth trying.
 */
final class Plan {
  /** What is left of a prospect's worth for each step on the way to it. */
  private static final double PATIENCE = 0.75;

  /** Opening the starting page afresh takes as long as this many steps. */
  private static final int RESTART_STEPS = 3;

  private static final int HORIZON = 7;
  private static final int MOST_VIEWS = 80;

  private final Appraisal appraisal;
  private final Experience experience;
  private final Routes routes;
  private final Archive archive;
  private final View here;
  private final Map<Integer, Double> behind;
  private final Map<Integer, Double> prospects = new HashMap<>();

  private record Way(int from, Map<Integer, Double> to, double discount) {}

  Plan(Appraisal appraisal, Guide guide, Trail trail, View here) {
    this.appraisal = appraisal;
    this.here = here;
    experience = guide.experience;
    routes = guide.routes;
    archive = guide.archive;
    behind = viewBehind(trail);
    List<Way> ways = survey();
    for (int round = 0; round < HORIZON; round++) {
      for (int i = ways.size() - 1; i >= 0; i--) {
        Way way = ways.get(i);
        prospects.merge(way.from, way.discount * prospectOf(way.to), Math::max);
      }
    }
  }

  /** The worth of going to a state by the known way, from the starting page. */
  static double afterRestart(double worth, Trail way) {
    return worth * RESTART_STEPS / (2.2 * RESTART_STEPS + 0.4 * way.length);
  }

  /** What an action is worth, for itself or for where it leads. */
  double score(Offer offer) {
    Map<Integer, Double> destinations = destinations(here, offer);
    View next =
        destinations.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(likeliest -> archive.view(likeliest.getKey()))
            .orElse(here);
    double own = appraisal.atOnce(offer, here, next);
    double onward = discount(here, offer) * prospectOf(destinations);
    return Math.max(own, onward) + 0.2 * Math.min(own, onward);
  }

  /** Appraises the nearest views, and lists the ways between them. */
  private List<Way> survey() {
    List<Way> ways = new ArrayList<>();
    Set<Integer> seen = new HashSet<>(List.of(here.key));
    Deque<View> queue = new ArrayDeque<>(List.of(here));
    for (int count = 0; count < MOST_VIEWS && !queue.isEmpty(); count++) {
      View view = queue.remove();
      for (Offer offer : view.distinctOffers) {
        Map<Integer, Double> destinations = destinations(view, offer);
        destinations.keySet().stream().filter(seen::add).map(archive::view).forEach(queue::add);
        // Coming back here is no reason to leave.
        if (view != here) {
          prospects.merge(view.key, appraisal.later(offer, view), Math::max);
          if (!destinations.isEmpty()) {
            ways.add(new Way(view.key, destinations, discount(view, offer)));
          }
        }
      }
    }
    return ways;
  }

  private Map<Integer, Double> destinations(View view, Offer offer) {
    return switch (offer.kind()) {
      case BACK -> view == here ? behind : Map.of();
      case FORWARD -> Map.of();
      default -> routes.destinations(view, offer);
    };
  }

  /** Where Back leads: to the view in which the walk last left another address. */
  private Map<Integer, Double> viewBehind(Trail trail) {
    return trail.latest(trail.length).stream()
        .filter(move -> !archive.view(move.from()).path.equals(here.path))
        .findFirst()
        .filter(move -> move.offer().kind() != Kind.BACK)
        .map(move -> Map.of(move.from(), 1.0))
        .orElse(Map.of());
  }

  private double discount(View view, Offer offer) {
    return PATIENCE
        * routes.trust(view, offer)
        * experience.feasibility(offer)
        * (offer.givesUp() ? 0.4 : offer.isOpen() ? 0.7 : 1);
  }

  private double prospectOf(Map<Integer, Double> destinations) {
    double sum = 0;
    for (Map.Entry<Integer, Double> destination : destinations.entrySet()) {
      sum += destination.getValue() * prospects.getOrDefault(destination.getKey(), 0.0);
    }
    return sum;
  }
}
