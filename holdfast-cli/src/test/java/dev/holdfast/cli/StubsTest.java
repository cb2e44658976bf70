package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.worker.scenario.Stubs;
import org.junit.jupiter.api.Test;
import org.mockito.Mockito;

/** The stand-ins that workers use must agree with the mocks that tests get. */
class StubsTest {
  sealed interface Gateway permits Live {}

  non-sealed interface Live extends Gateway {}

  interface Ranked extends Comparable<Ranked> {}

  @Test
  void aSealedTypeCannotBeMocked() {
    assertThat(Stubs.canStub(Gateway.class)).isFalse();
    assertThat(Stubs.canStub(Live.class)).isTrue();
  }

  @Test
  @SuppressWarnings("DirectInvocationOnMock") // Its default answer is the expected value.
  void anInheritedCompareToAnswersAsOnAMock() {
    Ranked stub = (Ranked) Stubs.create(Ranked.class, call -> {});
    Ranked one = Mockito.mock(Ranked.class);
    Ranked other = Mockito.mock(Ranked.class);

    assertThat(stub.compareTo(other)).isEqualTo(one.compareTo(other));
  }
}
