package dev.holdfast.suite;

import dev.holdfast.suite.report.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a silent current runner whose callbacks write a log. */
abstract class WithRunner {
  final Runner runner = Runners.silent();
  final List<String> log = new ArrayList<>();
  final List<Verdict> kinds = new ArrayList<>();

  @BeforeEach
  void install() {
    runner
        .callbacks()
        .onTestEnd(r -> kinds.add(r.kind().orElseThrow()))
        .onGroupBegin((r, name, count) -> log.add("begin " + r.path()))
        .onGroupEnd(r -> log.add("end " + r.path()))
        .onGroupSkipped((r, name) -> log.add("skipped " + name))
        .onBadCount((r, actual, declared) -> log.add("count " + actual + " " + declared))
        .onBadEndName((r, opening, closing) -> log.add("name " + opening + " " + closing))
        .onFinish(r -> log.add("final " + r.path()));
    Runners.setCurrent(runner);
  }

  @AfterEach
  void uninstall() {
    Runners.setCurrent(null);
    Runners.setFactory(Runners::simple);
  }

  /** Leaves the thread with no runner, and has the factory hand out the logging one. */
  void leaveToFactory() {
    Runners.setCurrent(null);
    Runners.setFactory(() -> runner);
  }

  static void pass(String... names) {
    for (String name : names) {
      Suite.check(name).isTrue(() -> true);
    }
  }

  static void fail(String name) {
    Suite.check(name).isTrue(() -> false);
  }

  @SuppressWarnings("DoNotCallSuggester")
  static Integer boom() {
    throw new IllegalStateException("boom");
  }

  <T> T logged(String entry, T value) {
    log.add(entry);
    return value;
  }

  Specifier spy(String entry, boolean answer) {
    return r -> logged(entry, answer);
  }
}
