package dev.holdfast.core.project;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TestLibraryTest {
  @Test
  void aReleaseThatWrittenTestsMayNotRunOnCountsAsMissing() {
    assertThat("mockito-core-5.11.0.jar").matches(TestLibrary.MOCKITO.jarName);
    assertThat("mockito-core-1.10.19.jar").doesNotMatch(TestLibrary.MOCKITO.jarName);
    assertThat("mockito-all-1.10.19.jar").doesNotMatch(TestLibrary.MOCKITO.jarName);
    assertThat("holdfast-runtime-0.1.0.jar").doesNotMatch(TestLibrary.RUNTIME.jarName);
  }
}
