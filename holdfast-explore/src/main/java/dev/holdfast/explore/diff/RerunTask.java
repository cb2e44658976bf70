package dev.holdfast.explore.diff;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import dev.holdfast.worker.scenario.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs each suspect twice on one build, each time in a copy that nothing else has used. */
public final class RerunTask implements Task {
  private static final long serialVersionUID = 1L;
  private static final long ALLOWANCE_MILLIS = 30_000;
  private static final long FUEL = 25 * Copy.FUEL;
  private static final int HUNG_EXIT_STATUS = 75;

  /** Each failed attempt rules out one accessor that breaks a limit. */
  private static final int MAX_ATTEMPTS = 4;

  /** The result of one suspect. */
  public static final class Seen implements Message {
    private static final long serialVersionUID = 1L;

    public final int suspect;

    /** Null if the build cannot run the steps, or gave two results. */
    public final @Nullable Behaviour behaviour;

    Seen(int suspect, @Nullable Behaviour behaviour) {
      this.suspect = suspect;
      this.behaviour = behaviour;
    }
  }

  private final List<Suspect> suspects;

  public RerunTask(List<Suspect> suspects) {
    this.suspects = new ArrayList<>(suspects);
  }

  @Override
  public void run(Job job, Consumer<Message> controller) throws IOException {
    Supplier<Copy> copies = Copy.of(job.classPath, Rules.parse(job.rules), Collections.emptyList());
    Guards.confineReads(Collections.emptyList());
    for (int i = 0; i < suspects.size() && !Host.stopRequested(); i++) {
      Suspect suspect = suspects.get(i);
      if (!job.skip.contains("rerun " + i)) {
        controller.accept(
            new Message.Started("rerun " + i, "Confirming " + suspect.method, ALLOWANCE_MILLIS));
        int index = i;
        Behaviour behaviour =
            HangWatchdog.run(
                () -> runTwice(suspect, copies),
                () -> {
                  controller.accept(
                      new Seen(
                          index,
                          Behaviour.createEndless(
                              suspect.steps.size() - 1, "it ignores an interrupt")));
                  Guards.halt(HUNG_EXIT_STATUS);
                });
        controller.accept(new Seen(i, behaviour));
      }
    }
  }

  private static @Nullable Behaviour runTwice(Suspect suspect, Supplier<Copy> copies) {
    Behaviour first = runOnce(suspect, copies.get());
    if (first == null || first.hasTimedOut) {
      return first;
    }
    Behaviour second = runOnce(suspect, copies.get());
    return second != null && first.compare(suspect.fact, second) == null ? first : null;
  }

  private static @Nullable Behaviour runOnce(Suspect suspect, Copy copy) {
    Scenario scenario = copy.binder.bind(suspect.steps);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      Inspection inspection = copy.confirm(scenario, FUEL, suspect.fact);
      if (inspection != null) {
        if (!inspection.behaviour.calls.calls.isEmpty() && !inspection.behaviour.wasStopped()) {
          copy.addAlternativeCalls(scenario, inspection.behaviour.calls);
        }
        return inspection.behaviour;
      }
    }
    return null;
  }
}
