package dev.holdfast.suite;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a suite is written with. Import these methods statically.
 *
 * <p>Wherever specifiers are taken, a string means {@link Specifier#named} and an integer k means
 * the next k checks.
 */
public final class Suite {
  private Suite() {}

  /** Starts a check with no name. */
  public static Check check() {
    return check("");
  }

  /** Starts a check: {@code check("adds").equal(4, () -> add(2, 2))}. */
  public static Check check(String name) {
    return new Check(Runners.require(), name);
  }

  /** Opens a group, to be closed by {@link #end} or try-with-resources. It cannot be skipped. */
  public static Group begin(String name) {
    return Group.create(name, OptionalInt.empty()).open();
  }

  /** Opens a group that must hold exactly this many checks and groups. */
  public static Group begin(String name, int count) {
    return Group.create(name, declared(count)).open();
  }

  /** Closes the innermost group. */
  public static void end() {
    Runners.require().innermost().close();
  }

  /** Closes the innermost group, then throws if it was not opened under this name. */
  public static void end(String name) {
    Runners.require().innermost().closeAs(name);
  }

  /** Runs the body as a group, unless the skip list matches it. */
  public static <E extends Throwable> void group(String name, Body<E> body) throws E {
    Group.create(name, OptionalInt.empty()).run(body);
  }

  public static <E extends Throwable> void group(String name, int count, Body<E> body) throws E {
    Group.create(name, declared(count)).run(body);
  }

  /** A group whose clean-up runs last inside it, however the body ends. */
  public static <E extends Throwable> void group(String name, Body<E> body, Body<E> cleanup)
      throws E {
    group(name, () -> runThen(body, cleanup));
  }

  public static <E extends Throwable> void group(
      String name, int count, Body<E> body, Body<E> cleanup) throws E {
    group(name, count, () -> runThen(body, cleanup));
  }

  /** Skips what matches, until the innermost open group closes. */
  public static void skip(Object... specifiers) {
    Runner runner = Runners.require();
    runner.selection().skip(Specifiers.from(specifiers), runner.depth());
  }

  /** Expects what matches to fail, until the runner is reset. */
  public static void expectFailure(Object... specifiers) {
    Runners.require().selection().expectFailure(Specifiers.from(specifiers), 0);
  }

  /** Expects what matches to fail, until the innermost open group closes. */
  public static void expectFailureInGroup(Object... specifiers) {
    Runner runner = Runners.require();
    runner.selection().expectFailure(Specifiers.from(specifiers), runner.depth());
  }

  /**
   * Runs only the checks of the body that match a specifier, or all if none is given. With no
   * current runner it makes one, and finishes it.
   */
  public static <E extends Throwable> void apply(Body<E> body, Object... specifiers) throws E {
    Optional<Runner> current = Runners.current();
    if (current.isPresent()) {
      apply(current.get(), body, specifiers);
      return;
    }
    Runner runner = Runners.create();
    Runners.withRunner(
        runner, () -> runThen(() -> apply(runner, body, specifiers), runner::finishIfNeeded));
  }

  public static <E extends Throwable> void apply(Runner runner, Body<E> body, Object... specifiers)
      throws E {
    List<Specifier> runList = Specifiers.from(specifiers);
    Runners.withRunner(runner, () -> runner.selection().restrictedTo(runList, body));
  }

  /** Like try-finally, except that a second exception is attached to the first. */
  static <E extends Throwable> void runThen(Body<E> first, Body<E> last) throws E {
    try {
      first.run();
    } catch (Throwable failure) {
      try {
        last.run();
      } catch (Throwable second) {
        if (second != failure) {
          failure.addSuppressed(second);
        }
      }
      throw failure;
    }
    last.run();
  }

  private static OptionalInt declared(int count) {
    if (count < 0) {
      throw new UsageError("A group cannot hold " + count + " checks. Declare zero or more.");
    }
    return OptionalInt.of(count);
  }
}
