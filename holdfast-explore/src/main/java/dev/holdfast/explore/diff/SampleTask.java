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
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs another JVM's samples, and reports the smallest few of each sort that behave otherwise. */
public final class SampleTask implements Task {
  private static final long serialVersionUID = 1L;
  private static final int BATCH = 200;
  private static final int MOST_OF_A_SORT = 3;
  private static final long ALLOWANCE_MILLIS = 30_000;

  private final List<Sample> samples;

  public SampleTask(List<Sample> samples) {
    this.samples = new ArrayList<>(samples);
    this.samples.sort(
        Comparator.comparingInt(
            sample ->
                sample.steps.stream()
                    .flatMap(step -> step.words.stream())
                    .mapToInt(word -> 4 + word.length())
                    .sum()));
  }

  @Override
  public void run(Job job, Consumer<Message> controller) throws IOException {
    Copy copy = Copy.of(job.classPath, Rules.parse(job.rules), Collections.emptyList()).get();
    Guards.confineReads(Collections.emptyList());
    Map<String, Integer> reported = new HashMap<>();
    for (int from = 0; from < samples.size() && !Host.stopRequested(); from += BATCH) {
      if (job.skip.contains("from " + from)) {
        continue;
      }
      controller.accept(
          new Message.Started("from " + from, "Comparing the two JDKs", ALLOWANCE_MILLIS));
      for (Sample sample : samples.subList(from, Math.min(from + BATCH, samples.size()))) {
        Scenario scenario = copy.binder.bind(sample.steps);
        Inspection here = copy.inspect(scenario);
        if (scenario == null
            || here == null
            || !here.behaviour.isComparableWith(sample.behaviour)
            || here.behaviour.isEndless()) {
          if (sample.reachesNewCode) {
            controller.accept(
                new Incomplete(
                    "A call that reaches "
                        + sample.aim.className
                        + " could not be compared on the other JDK."));
          }
        }
        if (scenario != null
            && here != null
            && here.behaviour.isComparableWith(sample.behaviour)
            && !isOnlySlow(scenario, here, sample)) {
          Parting.findAll(scenario, here, sample.behaviour)
              .filter(parting -> reported.getOrDefault(parting.sort(), 0) < MOST_OF_A_SORT)
              .filter(parting -> parting.recursIn(copy.inspect(scenario), here.behaviour))
              .findFirst()
              .ifPresent(
                  parting -> {
                    reported.merge(parting.sort(), 1, Integer::sum);
                    controller.accept(parting.toSuspect(sample.aim.access()));
                  });
        }
      }
    }
  }

  /** With one build at hand, a long loop over a large number cannot be told from an endless one. */
  private static boolean isOnlySlow(Scenario scenario, Inspection here, Sample sample) {
    return (here.behaviour.isEndless() || sample.behaviour.isEndless())
        && NumberMinimizer.hasLargeNumber(scenario);
  }
}
