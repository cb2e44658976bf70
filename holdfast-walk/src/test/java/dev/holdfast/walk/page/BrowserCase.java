package dev.holdfast.walk.page;

import dev.holdfast.walk.TestSite;
import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Survey;
import dev.holdfast.walk.model.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Shares one browser among the tests of a class. Pages report to a test through console.warn. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrowserCase {
  TestSite site;
  Driver driver;
  Survey page;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    site = new TestSite();
    configure(folder);
    driver = site.driver(folder, Replies.live());
  }

  void configure(Path folder) throws IOException {}

  @AfterAll
  void stop() throws IOException {
    if (driver != null) {
      driver.close();
      site.close();
    }
  }

  List<String> open(String html) {
    site.put("/", "<!doctype html><link rel=icon href=data:,>" + html);
    return seen(driver.restart(1, Pace.FAITHFUL, true));
  }

  /** What is on offer with certainty, each as its kind, label and any value. */
  List<String> offered() {
    return page.actions().stream()
        .filter(action -> !action.guess() && action.kind() != Kind.RELOAD)
        .map(
            action ->
                (action.kind()
                        + " "
                        + (action.target() == null ? "" : action.target().label() + " ")
                        + action.value())
                    .strip())
        .toList();
  }

  List<String> take(Kind kind, String selector, String value) {
    return take(Step.of(kind, selector.isEmpty() ? null : Target.matching(selector), value));
  }

  List<String> take(Step step) {
    return seen(driver.perform(step, true).orElseThrow());
  }

  List<String> click(String selector) {
    return take(Kind.CLICK, selector, "");
  }

  private List<String> seen(Outcome outcome) {
    page = outcome.survey();
    return outcome.faults().stream()
        .map(
            fault ->
                (fault.type() == Fault.Type.WARNING ? "" : fault.type() + " ") + fault.message())
        .toList();
  }
}
