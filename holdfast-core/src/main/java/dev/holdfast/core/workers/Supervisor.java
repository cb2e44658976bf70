package dev.holdfast.core.workers;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.workers.UnitFailed.Cause;
import dev.holdfast.worker.host.Wire;
import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sees one assignment through, with as many workers in turn as that takes. */
final class Supervisor {
  /** How long a worker has to report after the deadline or a stop. */
  private static final long GRACE_MILLIS = 5000;

  private static final int MOST_STRETCH = 4;

  /** The status of a JVM that Ctrl-C reached before it could ignore the signal. */
  private static final int INTERRUPTED = 130;

  private record Loss(Cause cause, String detail) {}

  private final Assignment assignment;
  private final Consumer<Message> listener;
  private final BooleanSupplier stopped;
  private final Set<String> started;
  private final Set<String> lost = new HashSet<>();
  private Message.@Nullable Started current;

  /** Whether an earlier worker has done the current unit, and so has counted what it drops. */
  private boolean isRepeat;

  Supervisor(Assignment assignment, Consumer<Message> listener, BooleanSupplier stopped) {
    this.assignment = assignment;
    this.listener = listener;
    this.stopped = stopped;
    started = new HashSet<>(assignment.job().skip);
  }

  void run(Installation installation, Path scratchRoot) throws IOException, InterruptedException {
    while (!stopped.getAsBoolean()) {

      current = null;
      Loss loss;
      try (WorkerProcess worker =
          WorkerProcess.start(installation, scratchRoot, assignment, started, lost)) {
        loss = follow(worker);
      }
      if (loss == null) {
        return;
      }
      if (current != null) {
        listener.accept(new UnitFailed(current, loss.cause(), loss.detail()));
      } else if (loss.cause() != Cause.OUT_OF_TIME) {
        throw failureOutsideUnits(loss);
      }
      // Without a new unit to skip, a fresh worker would end the same way.
      if (loss.cause() == Cause.OUT_OF_TIME || current == null || !lost.add(current.unit)) {
        return;
      }
    }
  }

  /** Passes on the worker's messages until it is done (null) or lost. */
  private @Nullable Loss follow(WorkerProcess worker) throws IOException, InterruptedException {
    long lastHeard = now();
    long killTime = Long.MAX_VALUE;
    while (true) {
      // Asked first, so that the last words of a dead worker are still read.
      boolean alive = worker.isAlive();
      Message message = worker.poll();
      if (killTime == Long.MAX_VALUE && shouldWindUp()) {
        worker.askToWindUp();
        killTime = now() + GRACE_MILLIS;
      }
      if (message instanceof Wire.Fault fault) {
        return new Loss(Cause.OWN_FAULT, fault.stackTrace);
      } else if (message != null) {
        lastHeard = now();
        if (message instanceof Message.Started unit) {
          current = unit;
          isRepeat = !started.add(unit.unit);
        }
        if (!isRepeat
            || !(message instanceof Message.Dropped || message instanceof Message.Masked)) {
          listener.accept(message);
        }
        if (message instanceof Message.Done) {
          return null;
        }
      } else if (!alive) {
        return explainExit(worker);
      } else if (now() > killTime) {
        return new Loss(Cause.OUT_OF_TIME, "It was still running when the time was up.");
      } else if (current != null && isHung(now() - lastHeard, current.allowanceMillis)) {
        return new Loss(Cause.HUNG, "It was silent for " + current.allowanceMillis + " ms.");
      } else {
        worker.pause();
      }
    }
  }

  /** A busy machine stretches every allowance, but not without end. */
  private static boolean isHung(long silence, long allowance) {
    if (silence <= allowance) {
      return false;
    }
    OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
    double load = system.getSystemLoadAverage() / system.getAvailableProcessors();
    return silence > allowance * Math.min(load, MOST_STRETCH);
  }

  private boolean shouldWindUp() {
    return stopped.getAsBoolean() || System.currentTimeMillis() >= assignment.job().deadline;
  }

  private Loss explainExit(WorkerProcess worker) throws IOException {
    return switch (worker.exitStatus()) {
      case Wire.CANNOT_GUARD ->
          throw new BadInput(
              "Holdfast will not run your code on %s, because it cannot guard that JVM: %s."
                  .formatted(assignment.jvm().home(), worker.log()),
              "Name an OpenJDK build of Java 8 to 25 with --java. Or copy .holdfast/recordings and the"
                  + " program's jars to Linux or WSL, and there run: holdfast generate --class-path JARS --java JDK");
      case Wire.CANNOT_REPORT -> throw BadInput.diskFull("a worker could not save its results");
      case Wire.OUT_OF_MEMORY -> new Loss(Cause.OUT_OF_MEMORY, "It ran out of memory.");
      case INTERRUPTED -> new Loss(Cause.OUT_OF_TIME, "It was interrupted.");
      default ->
          new Loss(
              Cause.CRASHED,
              ("Its JVM ended with status " + worker.exitStatus() + ". " + worker.log()).strip());
    };
  }

  private RuntimeException failureOutsideUnits(Loss loss) {
    String worker = "A worker on " + assignment.jvm().home();
    if (loss.cause() == Cause.CRASHED && !assignment.jvmOptions().isEmpty()) {
      return new BadInput(
          worker + " did not start. " + loss.detail(),
          "Check that this JVM takes the options " + String.join(" ", assignment.jvmOptions()));
    }
    return new IllegalStateException(worker + " failed. " + loss.detail());
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
