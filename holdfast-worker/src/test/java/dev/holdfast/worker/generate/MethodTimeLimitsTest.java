package dev.holdfast.worker.generate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MethodTimeLimitsTest {
  @Test
  void scalesTheTimeoutWithTheBudget() {
    assertThat(new MethodTimeLimits(450_000).unitTimeoutMillis).isEqualTo(30_000);
    assertThat(new MethodTimeLimits(90_000).unitTimeoutMillis).isEqualTo(15_000);
    assertThat(new MethodTimeLimits(1_000).unitTimeoutMillis).isEqualTo(8_000);
  }

  @Test
  void postponesAndThenDropsOnlyTheMethodThatHangs() {
    MethodTimeLimits limits = new MethodTimeLimits(450_000);

    limits.addLostUnit("Cart#total");
    assertThat(limits.isSlow("Cart#total")).isTrue();
    assertThat(limits.isExhausted("Cart#total")).isFalse();

    limits.addCpuTime("Cart#total", 30_000);
    assertThat(limits.isExhausted("Cart#total")).isTrue();
    assertThat(limits.isSlow("Cart#add")).isFalse();
  }
}
