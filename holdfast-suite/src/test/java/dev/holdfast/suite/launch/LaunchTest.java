package dev.holdfast.suite.launch;

import static dev.holdfast.suite.Suite.begin;
import static dev.holdfast.suite.Suite.check;
import static dev.holdfast.suite.Suite.expectFailure;
import static dev.holdfast.suite.Suite.group;
import static dev.holdfast.suite.Suite.skip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

class LaunchTest {
  static class Mixed implements RunnableSuite {
    @Override
    public void run() {
      group(
          "g",
          9,
          () -> {
            skip("later");
            expectFailure("known", "fixed");
            check("fine").isTrue(() -> true);
            check().isTrue(() -> false);
            check("known").isTrue(() -> false);
            check("fixed").isTrue(() -> true);
            check("later").isTrue(() -> true);
          });
    }
  }

  static class Crashing implements RunnableSuite {
    @Override
    public void run() throws IOException {
      begin("g");
      throw new IOException("outside any check");
    }
  }

  private static List<String> finished(DiscoverySelector selector) {
    return EngineTestKit.engine("holdfast-suite")
        .selectors(selector)
        .execute()
        .allEvents()
        .finished()
        .map(
            event ->
                event.getTestDescriptor().getDisplayName()
                    + " "
                    + event.getRequiredPayload(TestExecutionResult.class).getStatus())
        .toList();
  }

  @Test
  void thePlatformShowsEveryCheckAndFailsTheSuiteOnABadCount() {
    assertThat(finished(selectClass(Mixed.class)))
        .startsWith(
            "fine SUCCESSFUL",
            "#2 FAILED",
            "known ABORTED",
            "fixed FAILED",
            "later ABORTED",
            "g SUCCESSFUL",
            "Mixed FAILED");
  }

  @Test
  void thePlatformShowsAnExceptionOutsideChecks() {
    assertThat(finished(selectClass(Crashing.class))).startsWith("g ABORTED", "Crashing FAILED");
  }

  @Test
  void selectingOneCheckRunsItsSuite() {
    assertThat(
            finished(
                selectUniqueId(
                    "[engine:holdfast-suite]/[class:"
                        + Mixed.class.getName()
                        + "]/[child:1]/[child:2]")))
        .contains("fine SUCCESSFUL");
  }

  @Test
  void suitesRunAlone() {
    StringBuilder out = new StringBuilder();
    assertThat(SuiteMain.run(List.of(DequeSuiteTest.class.getName()), out)).isZero();
    assertThat(SuiteMain.run(List.of("--tap", Mixed.class.getName()), out)).isOne();
    assertThat(SuiteMain.run(List.of("no.Such"), out)).isEqualTo(2);
    assertThat(out).contains("3 passed, 0 failed", "not ok 4 - g/fixed", "declares 9", "1..6");
  }
}
