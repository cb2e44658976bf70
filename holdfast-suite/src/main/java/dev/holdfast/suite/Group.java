package dev.holdfast.suite;

import dev.holdfast.suite.report.Verdict;
import java.util.OptionalInt;

/** An open group of checks. Closing it again does nothing. */
public final class Group implements AutoCloseable {
  private final Runner runner;
  private final String name;
  private final OptionalInt declaredCount;
  private final boolean installedRunner;
  private int children;

  private Group(Runner runner, String name, OptionalInt declaredCount, boolean installedRunner) {
    this.runner = runner;
    this.name = name;
    this.declaredCount = declaredCount;
    this.installedRunner = installedRunner;
  }

  static Group create(String name, OptionalInt declaredCount) {
    boolean install = !Runners.current().isPresent();
    if (install) {
      Runners.setCurrent(Runners.create());
    }
    Runner runner = Runners.require();
    runner.start(name);
    return new Group(runner, name, declaredCount, install);
  }

  String name() {
    return name;
  }

  void addChild() {
    children++;
  }

  Group open() {
    runner.push(this);
    runner.callbacks().groupBegin().accept(runner, name, declaredCount);
    return this;
  }

  <E extends Throwable> void run(Body<E> body) throws E {
    if (runner.selection().skips(runner)) {
      runner.tally(Verdict.SKIP);
      Suite.runThen(
          () -> runner.callbacks().groupSkipped().accept(runner, name), this::finishIfOutermost);
      return;
    }
    Suite.<E>runThen(
        () -> {
          open();
          body.run();
        },
        this::close);
  }

  /** Closes this group. Any group still open inside it is closed first, and fails the run. */
  @Override
  public void close() {
    if (!runner.isOpen(this)) {
      return;
    }
    Group innermost = runner.innermost();
    if (innermost == this) {
      closeAs(name);
    } else {
      runner.problem(Runner.neverClosed(innermost.name));
      Suite.runThen(innermost::close, this::close);
    }
  }

  void closeAs(String closingName) {
    Suite.runThen(
        () -> announceEnd(closingName),
        () -> {
          runner.pop(this);
          finishIfOutermost();
        });
    if (!closingName.equals(name)) {
      throw new UsageError(badName(name, closingName));
    }
  }

  private void announceEnd(String closingName) {
    Callbacks callbacks = runner.callbacks();
    if (!closingName.equals(name)) {
      runner.problem(badName(name, closingName));
      callbacks.badEndName().accept(runner, name, closingName);
    }
    int declared = declaredCount.orElse(children);
    if (declared != children) {
      runner.problem(badCount(runner, children, declared));
      callbacks.badCount().accept(runner, children, declared);
    }
    callbacks.groupEnd().accept(runner);
  }

  private void finishIfOutermost() {
    try {
      if (runner.depth() == 0) {
        runner.finishIfNeeded();
      }
    } finally {
      if (installedRunner) {
        Runners.setCurrent(null);
      }
    }
  }

  static String badName(String openingName, String closingName) {
    return "The group \"" + openingName + "\" was closed as \"" + closingName + "\".";
  }

  static String badCount(Runner runner, int actual, int declared) {
    return "The group \""
        + String.join("/", runner.path())
        + "\" declares "
        + declared
        + " checks and groups but holds "
        + actual
        + ".";
  }
}
