package dev.holdfast.worker.observe;

import dev.holdfast.worker.effects.Script;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.ProgramLoader;
import java.util.Objects;

/** A loaded copy of the program, with state probes, in which Scenarios are tried one at a time. */
public final class Lab {
  public final MachinePaths machinePaths;
  private final ClassPath classPath;
  private final Instrumenter probes;
  private ProgramLoader loader;
  private SharedState shared;
  private boolean spoiled;

  long iterations = 20_000_000;

  /** The probes must report at least {@link dev.holdfast.worker.trace.Detail#STATE}. */
  public Lab(ClassPath classPath, Instrumenter probes) {
    shared = new SharedState(probes::includes);
    this.classPath = classPath;
    this.probes = probes;
    machinePaths = new MachinePaths(classPath);
    loader = new ProgramLoader(classPath, probes);
  }

  public ProgramLoader loader() {
    return loader;
  }

  /** From now on, trials whose loops go round more often than this are stopped. */
  public void limitIterations(long most) {
    iterations = most;
  }

  /** Runs the whole Scenario. Queries may follow until the trial is closed. */
  public Trial run(Scenario scenario) {
    return run(scenario, Script.NONE);
  }

  /** Runs it with the answers that a real call had from the outside world. */
  public Trial run(Scenario scenario, Script script) {
    Trial trial = arrange(scenario, script);
    trial.act();
    return trial;
  }

  /** Runs it with each set or map whose order is down to chance in the opposite order. */
  Trial runInOtherOrder(Scenario scenario) {
    Watch watch = newWatch();
    watch.reversesChanceOrder = true;
    Trial trial = new Trial(this, scenario, Script.NONE, watch);
    trial.act();
    return trial;
  }

  /** Runs all but the act. */
  public Trial arrange(Scenario scenario) {
    return arrange(scenario, Script.NONE);
  }

  private Trial arrange(Scenario scenario, Script script) {
    return new Trial(this, scenario, script, newWatch());
  }

  Watch newWatch() {
    Thread.currentThread().setContextClassLoader(loader);
    return new Watch(loader, shared);
  }

  /** Whether a class is included, or comes from the same directory or jar as the tested method. */
  boolean isOwnClass(Class<?> type, Op act) {
    return probes.includes(type.getName())
        || (act instanceof Invoke
            && ProgramLoader.loaded(type)
            && Objects.equals(
                type.getProtectionDomain().getCodeSource(),
                ((Invoke) act).owner.getProtectionDomain().getCodeSource()));
  }

  SharedState shared() {
    return shared;
  }

  /** A static initializer was stopped, which leaves its class unusable in this copy. */
  void spoil() {
    spoiled = true;
  }

  /** Loads the program afresh if this copy is spoiled. Scenarios made before then are void. */
  public void renewIfSpoiled() {
    if (spoiled) {
      spoiled = false;
      loader = new ProgramLoader(classPath, probes);
      shared = new SharedState(probes::includes);
    }
  }
}
