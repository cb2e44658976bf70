package dev.holdfast.suite.launch;

import static dev.holdfast.suite.Suite.check;
import static dev.holdfast.suite.Suite.group;

import java.util.ArrayDeque;
import java.util.Deque;

/** The example in docs/suite.md. Maven runs it through the engine. */
class DequeSuiteTest implements RunnableSuite {
  @Override
  public void run() {
    Deque<String> deque = new ArrayDeque<>();
    group(
        "an empty deque",
        2,
        () -> {
          check("has no size").equal(0, deque::size);
          check("cannot pop").throwing(RuntimeException.class, deque::pop);
        });
    group(
        "after a push",
        () -> {
          deque.push("tea");
          check("has it on top").equal("tea", deque::peek);
        },
        deque::clear);
  }
}
