package dev.holdfast.suite;

import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What a runner calls as a suite proceeds. Each can be read, so that a new one can wrap it. */
public final class Callbacks {
  /** A callback that is told two facts besides the runner. */
  @FunctionalInterface
  public interface Event<A, B> {
    void accept(Runner runner, A first, B second);
  }

  private Consumer<Runner> testBegin = runner -> {};
  private Consumer<Runner> testEnd = runner -> {};
  private Event<String, OptionalInt> groupBegin = (runner, name, count) -> {};
  private Consumer<Runner> groupEnd = runner -> {};
  private BiConsumer<Runner, String> groupSkipped = (runner, name) -> {};
  private Event<Integer, Integer> badCount = (runner, actual, declared) -> {};
  private Event<String, String> badEndName = (runner, opening, closing) -> {};
  private Consumer<Runner> finish = runner -> {};

  Callbacks() {}

  public Consumer<Runner> testBegin() {
    return testBegin;
  }

  /** Fires before the operands are computed, for skipped checks too. */
  public Callbacks onTestBegin(Consumer<Runner> callback) {
    testBegin = callback;
    return this;
  }

  public Consumer<Runner> testEnd() {
    return testEnd;
  }

  /** Fires after the kind and the counters are updated. */
  public Callbacks onTestEnd(Consumer<Runner> callback) {
    testEnd = callback;
    return this;
  }

  public Event<String, OptionalInt> groupBegin() {
    return groupBegin;
  }

  /** Receives the name and the declared count. */
  public Callbacks onGroupBegin(Event<String, OptionalInt> callback) {
    groupBegin = callback;
    return this;
  }

  public Consumer<Runner> groupEnd() {
    return groupEnd;
  }

  /** Fires while the group is still on the path. */
  public Callbacks onGroupEnd(Consumer<Runner> callback) {
    groupEnd = callback;
    return this;
  }

  public BiConsumer<Runner, String> groupSkipped() {
    return groupSkipped;
  }

  /** Fires in place of group-begin and group-end. */
  public Callbacks onGroupSkipped(BiConsumer<Runner, String> callback) {
    groupSkipped = callback;
    return this;
  }

  public Event<Integer, Integer> badCount() {
    return badCount;
  }

  /** Receives the actual count, then the declared one. */
  public Callbacks onBadCount(Event<Integer, Integer> callback) {
    badCount = callback;
    return this;
  }

  public Event<String, String> badEndName() {
    return badEndName;
  }

  /** Receives the opening name, then the closing one. */
  public Callbacks onBadEndName(Event<String, String> callback) {
    badEndName = callback;
    return this;
  }

  public Consumer<Runner> finish() {
    return finish;
  }

  /** The final callback: fires after the outermost group has closed. */
  public Callbacks onFinish(Consumer<Runner> callback) {
    finish = callback;
    return this;
  }
}
