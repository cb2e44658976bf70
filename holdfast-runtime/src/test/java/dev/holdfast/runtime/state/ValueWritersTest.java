package dev.holdfast.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.runtime.ValueWriter;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValueWritersTest {
  /** Writes a duration in seconds, and makes a mistake for zero. */
  public static final class Seconds implements ValueWriter<Duration> {
    @Override
    public Class<Duration> type() {
      return Duration.class;
    }

    @Override
    public Expression write(Duration value) {
      return Expression.factory(
          Duration.class, value.isZero() ? "ofNothing" : "ofSeconds", value.toSeconds());
    }
  }

  @Test
  void findsWritersOnTheClassPathAndResolvesTheirCalls(@TempDir Path folder) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(ValueWriter.class.getName()), Seconds.class.getName());

    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      ValueWriters writers = new ValueWriters(loader);

      assertThat(writers.callFor(Duration.ofMinutes(2)))
          .usingRecursiveComparison()
          .isEqualTo(new Call("java.time.Duration", "ofSeconds", List.of("long"), List.of(120L)));
      assertThat(writers.callFor("another type")).isNull();
      assertThatThrownBy(() -> writers.callFor(Duration.ZERO)).hasMessageContaining("ofNothing");
    }
  }
}
