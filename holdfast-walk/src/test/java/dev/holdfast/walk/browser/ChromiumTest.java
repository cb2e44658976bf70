package dev.holdfast.walk.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.holdfast.core.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChromiumTest {
  @Test
  void leavesNoTemporaryFolder() throws IOException {
    Optional<Path> program = Chromium.find(null);
    assumeTrue(program.isPresent(), "There is no Chromium or Chrome on the PATH.");
    Path folder;
    Path socket;
    try (Chromium browser = new Chromium(program.get(), new Hosts(List.of()), false)) {
      folder = browser.scratchFolder();
      socket = folder.resolve("profile/SingletonSocket").toRealPath();
    }

    assertThat(folder).doesNotExist();
    assertThat(socket.getParent()).doesNotExist();
  }

  @Test
  void saysWhyABrowserDidNotStart(@TempDir Path folder) throws IOException {
    Path browser = Files.writeString(folder.resolve("a browser"), "#!/bin/sh\necho No display\n");
    assertThat(browser.toFile().setExecutable(true)).isTrue();

    assertThatThrownBy(() -> new Chromium(browser, new Hosts(List.of()), false))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("did not start", "No display");
  }
}
