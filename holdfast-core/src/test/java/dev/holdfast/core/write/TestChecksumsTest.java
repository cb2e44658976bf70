package dev.holdfast.core.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class TestChecksumsTest {
  private static final String SOURCE =
      "class T { @Test void a() { assertEquals(\"x y\", f()); } @Test void b() { g(); } }";
  private static final Map<String, Long> CHECKSUMS = TestChecksums.computeAll(SOURCE);

  @Test
  void ignoresLayoutAndComments() {
    assertThat(TestChecksums.computeAll(SOURCE.replace(", f", ", // Why.\r\n  f")))
        .hasSize(2)
        .isEqualTo(CHECKSUMS);
  }

  @Test
  void changesOnlyForTheEditedTest() {
    assertThat(TestChecksums.computeAll(SOURCE.replace("x y", "xy")))
        .doesNotContainEntry("a", CHECKSUMS.get("a"))
        .containsEntry("b", CHECKSUMS.get("b"));
  }

  @Test
  void omitsDisabledTests() {
    assertThat(TestChecksums.computeAll(SOURCE.replace("{ @Test", "{ @Disabled(\"x\") @Test")))
        .containsOnlyKeys("b");
    assertThat(TestChecksums.computeAll("@org.junit.Ignore " + SOURCE)).isEmpty();
  }
}
