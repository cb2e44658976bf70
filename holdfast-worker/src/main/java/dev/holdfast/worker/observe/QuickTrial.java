package dev.holdfast.worker.observe;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Hub;
import dev.holdfast.runtime.tape.Source;
import dev.holdfast.worker.effects.QuickWorld;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.trace.FieldSite;
import dev.holdfast.worker.trace.Hooks;
import dev.holdfast.worker.trace.Listener;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs Scenario after Scenario with the least watching that keeps them apart: limits, guards, and
 * the undoing of static changes. A subclass may hear more.
 */
public class QuickTrial extends Listener implements AutoCloseable {
  private static final long MILLIS = 2_000;
  private static final int LONGEST_MEMORY = 8;

  public final QuickWorld world = new QuickWorld();

  private final Lab lab;
  private final Watch statics;

  /** Exceptions that the program made itself, as opposed to the JVM or the JDK. */
  private final List<Object> madeByProgram = new ArrayList<>();

  private @Nullable Trace trace;
  private @Nullable Run run;
  private @Nullable Object lastWritten;
  private @Nullable Source outerWorld;
  private int denialsBefore;
  private long fuel;
  private boolean wroteFiles;
  private boolean changedStatics;

  public QuickTrial(Lab lab) {
    this.lab = lab;
    statics = lab.newWatch();
  }

  /** Runs the whole Scenario. Queries may follow until {@link #close}. */
  public Run start(Scenario scenario, long fuel) {
    return start(scenario, Collections.emptyList(), fuel);
  }

  /** The same, with some of the outside world's answers given. */
  public Run start(Scenario scenario, List<Answer> answers, long fuel) {
    world.reset(answers);
    outerWorld = Hub.share(world);
    this.fuel = fuel;
    denialsBefore = Guards.denials();
    statics.denialsBeforeRun = denialsBefore;
    madeByProgram.clear();
    lastWritten = null;
    Run started = new Run(scenario);
    run = started;
    statics.run = started;
    trace = Trace.start(this, fuel, getTimeoutMillis());
    started.advanceTo(scenario.size());
    return started;
  }

  /** The time limit of the next run. */
  protected long getTimeoutMillis() {
    return MILLIS;
  }

  /** Why the latest run says nothing about the program's behaviour; null if it does. */
  public @Nullable DropReason fault() {
    return Trial.faultOf(Objects.requireNonNull(run), Objects.requireNonNull(trace), denialsBefore);
  }

  /** The operation that is running now, or that threw. Any thread may ask. */
  public @Nullable Op unfinished() {
    Run latest = run;
    int step = latest == null ? 0 : latest.completed();
    return latest == null || step >= latest.scenario.size() ? null : latest.scenario.step(step).op;
  }

  /** The index of the step that is running now, or that threw. */
  protected int getCurrentStep() {
    return run == null ? 0 : run.completed();
  }

  /** The loop iterations, calls and allocations of the latest run so far. */
  public long work() {
    return fuel - Trace.fuel();
  }

  public boolean wroteFiles() {
    return wroteFiles;
  }

  /** Whether closing the latest run had anything to undo. */
  public boolean changedStatics() {
    return changedStatics;
  }

  /** Whether the program's own code made this exception, in the latest run. */
  public boolean isDeliberate(Throwable thrown) {
    return madeByProgram.stream().anyMatch(made -> made == thrown);
  }

  @Override
  public boolean hearsReads() {
    return false;
  }

  @Override
  public void reached(int slot) {
    // Recursion has no loop to stop it.
    Hooks.loop();
  }

  @Override
  public void created(Object object) {
    if (object instanceof Throwable) {
      if (madeByProgram.size() == LONGEST_MEMORY) {
        madeByProgram.remove(0);
      }
      madeByProgram.add(object);
    }
  }

  @Override
  public void initializing() {
    statics.initializing();
  }

  @Override
  public void initialized(MethodSite initializer) {
    statics.initialized(initializer);
  }

  @Override
  public void writing(Object object, @Nullable FieldSite site) {
    if (object != lastWritten) {
      lastWritten = object;
      if (lab.shared().mayHold(object)) {
        statics.writing(object, site);
      }
    }
  }

  @Override
  public void readStatic(FieldSite site) {
    statics.readStatic(site);
  }

  @Override
  public void writingStatic(FieldSite site) {
    statics.writingStatic(site);
  }

  /** Ends the latest run. */
  @Override
  public void close() {
    try {
      Objects.requireNonNull(run).close();
    } finally {
      Objects.requireNonNull(trace).close();
      Hub.share(outerWorld);
      changedStatics = !statics.changedStatics.isEmpty();
      if (changedStatics) {
        statics.changedStatics.clear();
        statics.undo.close();
        statics.undoOfThreadLocals.close();
      }
      if (statics.initializerWasDenied) {
        lab.spoil();
      }
      wroteFiles = Guards.scratch().wasWritten();
      Scratch.empty();
    }
  }
}
