package dev.holdfast.walk.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FaultTest {
  private static Fault fault(String message, String... stack) {
    return Fault.of(Fault.Type.ERROR, message, List.of(stack), List.of("apple", "pear"));
  }

  @Test
  void numbersAndTypedTextDoNotMakeANewFault() {
    assertThat(fault("apple 12", "/a.js:1:1").isSameAs(fault("pear 7", "/a.js:1:1"))).isTrue();
  }

  @Test
  void oneMessageFromTwoPlacesIsTwoFaultsButMayBeOneThatMoved() {
    assertThat(fault("x is null", "/a.js:1:1").isSameAs(fault("x is null", "/a.js:9:1"))).isFalse();
    assertThat(fault("x is null", "/a.js:1:1").isRecurrenceOf(fault("x is null", "/a.js:9:1")))
        .isTrue();
  }

  @Test
  void aSharedHelperDoesNotMergeFaults() {
    assertThat(
            fault("check E-1 failed", "/a.js:1:1", "/a.js:5:1")
                .isSameAs(fault("check E-2 failed", "/a.js:1:1", "/a.js:9:1")))
        .isFalse();
  }
}
