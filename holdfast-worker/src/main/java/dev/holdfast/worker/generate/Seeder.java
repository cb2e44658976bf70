package dev.holdfast.worker.generate;

import dev.holdfast.worker.carve.CarvedCall;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.plan.Planner;
import dev.holdfast.worker.plan.Proof;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.trace.MethodSite;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Gives a search the Scenarios that repeat recorded calls through the program's API. */
public final class Seeder {
  private static final long ALLOWANCE_MILLIS = 30_000;

  private final Job job;
  private final Consumer<Message> controller;
  private final GenerateTask.Harvest harvest;

  /** Replays the recordings. */
  public Seeder(GenerateTask recordings, Job job, Consumer<Message> controller) throws IOException {
    this.job = job;
    this.controller = controller;
    harvest = recordings.harvest(job, controller);
  }

  public Predicate<String> holdsSecret() {
    return harvest.holdsSecret;
  }

  /** Gives each Scenario with the name of the class that it calls, until the job's deadline. */
  public void plan(Lab lab, Predicate<String> isWanted, BiConsumer<String, Scenario> found) {
    Planner planner = new Planner(lab, harvest.rules, harvest.classPath);
    for (CarvedCall call : harvest.calls) {
      MethodSite method = call.pick.method;
      if (isWanted.test(method.owner)
          && !Pinner.isHeavy(call)
          && System.currentTimeMillis() < job.deadline
          && !Host.stopRequested()) {
        controller.accept(new Message.Started(method.label(), method.label(), ALLOWANCE_MILLIS));
        try {
          Proof best =
              planner.throughApi(call, Access.forTestsOf(method.owner, job.closedPackages)).best;
          if (best != null) {
            found.accept(method.owner, best.scenario);
          }
        } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
          // The search does without this one. Generating from the recording reports why.
        }
      }
    }
  }
}
