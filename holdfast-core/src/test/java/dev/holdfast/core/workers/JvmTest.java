package dev.holdfast.core.workers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class JvmTest {
  @Test
  void namesOnlyAnUntestedJava() {
    assertThat(new Jvm(Path.of("jdk"), 25).describeIfUntested()).isEmpty();
    assertThat(new Jvm(Path.of("jdk"), 26).describeIfUntested().orElseThrow())
        .contains("Java 26", "--enable-final-field-mutation=ALL-UNNAMED");
  }
}
