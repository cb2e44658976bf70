package dev.holdfast.explore.diff;

import dev.holdfast.explore.build.PortableStep;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.scenario.Scenario;
import java.util.List;

/** A Scenario and how it behaved on one JVM, for another JVM to compare itself with. */
public final class Sample implements Message {
  private static final long serialVersionUID = 1L;

  final Aim aim;
  final List<PortableStep> steps;
  final Behaviour behaviour;

  /** Whether some code counts as reached only because of this sample. */
  final boolean reachesNewCode;

  Sample(Aim aim, Scenario scenario, Behaviour behaviour, boolean reachesNewCode) {
    this.reachesNewCode = reachesNewCode;
    this.aim = aim;
    steps = PortableStep.allOf(scenario);
    this.behaviour = behaviour;
  }
}
