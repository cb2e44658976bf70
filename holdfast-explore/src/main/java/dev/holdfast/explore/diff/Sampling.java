package dev.holdfast.explore.diff;

import dev.holdfast.explore.build.PortableStep;
import dev.holdfast.explore.search.Workshop;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps a variety of Scenarios, with their behaviour, for a comparison on another JVM. */
final class Sampling extends Pursuit {
  private static final int MOST_FOR_A_CALL = 200;
  private static final int MOST_FOR_A_CLASS = 5_000;

  private final Map<Op, Set<Integer>> scenariosByCall = new HashMap<>();
  private int samples;

  Sampling(Aim aim, long seed, Workshop shop, Copy home) {
    super(aim, seed, shop, home);
  }

  @Override
  boolean compare(Scenario scenario, Inspection inspection, boolean reachesNewCode) {
    Set<Integer> known =
        scenariosByCall.computeIfAbsent(scenario.act().op, none -> new HashSet<>());
    boolean hasRoom = known.size() < MOST_FOR_A_CALL && samples < MOST_FOR_A_CLASS;
    if (!reachesNewCode
        && !(hasRoom
            && known.add(
                PortableStep.allOf(scenario).stream()
                    .map(step -> step.words)
                    .collect(Collectors.toList())
                    .hashCode()))) {
      return false;
    }
    samples++;
    controller.accept(new Sample(aim, scenario, inspection.behaviour, reachesNewCode));
    return !inspection.behaviour.wasStopped();
  }
}
