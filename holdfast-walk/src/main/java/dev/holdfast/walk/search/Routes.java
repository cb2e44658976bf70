package dev.holdfast.walk.search;

import dev.holdfast.walk.model.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where each action has led, from view to view, and what it brought into sight. */
final class Routes {
  private final Map<Integer, Map<String, Exit>> exitsByView = new HashMap<>();
  private final Map<String, Exit> exitsByRole = new HashMap<>();
  private final Map<String, Set<String>> revealersByShape = new HashMap<>();
  private final Set<String> shapesAtStart = new HashSet<>();

  /** How often the present walk has taken each action in each view. */
  private final Map<String, Integer> uses = new HashMap<>();

  /** The share of an action's tries that ended in each view. Later tries count for more. */
  static final class Exit {
    final Map<Integer, Double> shares = new LinkedHashMap<>();

    private void add(int view) {
      double share = shares.isEmpty() ? 1 : 0.4;
      shares.replaceAll((key, earlier) -> earlier * (1 - share));
      shares.merge(view, share, Double::sum);
      shares.values().removeIf(faded -> faded < 0.05);
    }
  }

  void begin(Trail trail, View view) {
    uses.clear();
    if (trail.length == 0) {
      shapesAtStart.addAll(view.shapes);
    }
  }

  void took(View from, Offer offer, View to) {
    exitsByView
        .computeIfAbsent(from.key, key -> new HashMap<>())
        .computeIfAbsent(offer.role(), role -> new Exit())
        .add(to.key);
    if (offer.action().target() != null && !to.path.equals(from.path)) {
      exitsByRole.computeIfAbsent(offer.role(), role -> new Exit()).add(to.key);
    }
    uses.merge(from.key + offer.role(), 1, Integer::sum);
    for (String shape : to.shapes) {
      if (!from.shapes.contains(shape)) {
        revealersByShape.computeIfAbsent(shape, key -> new HashSet<>()).add(offer.action().shape());
      }
    }
  }

  /** By what the action did in this view or else, as for a link, in others. */
  Map<Integer, Double> destinations(View from, Offer offer) {

    Exit exit = exitsByView.getOrDefault(from.key, Map.of()).get(offer.role());
    if (exit == null) {
      exit = exitsByRole.get(offer.role());
    }
    return exit == null ? Map.of() : exit.shares;
  }

  /**
   * Falls each time that the walk takes an action again. States that look alike may differ, and a
   * walk would otherwise go round in search of a way that is not there.
   */
  double trust(View from, Offer offer) {
    return Math.pow(0.6, uses.getOrDefault(from.key + offer.role(), 0));
  }

  /** The steps less those whose element, as far as is known, nothing before them brings up. */
  List<Step> feasible(List<Step> steps) {
    Set<String> operated = new HashSet<>();
    List<Step> kept = new ArrayList<>();
    for (Step step : steps) {
      String shape = step.target() == null ? "" : step.target().shape();
      Set<String> revealers = revealersByShape.get(shape);
      if (shape.isEmpty()
          || revealers == null
          || shapesAtStart.contains(shape)
          || !Collections.disjoint(revealers, operated)) {
        kept.add(step);
        operated.add(shape);
      }
    }
    return kept;
  }
}
