package dev.holdfast.core.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildToolTest {
  private static final String DISABLE_CACHE = "-Dmaven.build.cache.enabled=false";

  /** On a cache hit, Maven would skip the steps that copy resources and run tests. */
  @Test
  void disablesMavensBuildCache(@TempDir Path directory) throws IOException {
    assertThat(BuildTool.MAVEN.arguments(directory.resolve("description.json")))
        .contains(DISABLE_CACHE);
    assertThat(BuildTool.getMavenArgumentsTesting(List.of(), directory)).contains(DISABLE_CACHE);
  }
}
