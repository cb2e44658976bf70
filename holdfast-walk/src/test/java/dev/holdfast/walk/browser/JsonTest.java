package dev.holdfast.walk.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JsonTest {
  @Test
  void readsATextPastJacksonsUsualLimit() {
    int length = 21_000_000;

    assertThat(Json.read('"' + "x".repeat(length) + '"', String.class).length()).isEqualTo(length);
  }
}
