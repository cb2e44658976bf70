package dev.holdfast.cli;

import dev.holdfast.core.Progress;
import dev.holdfast.core.findings.FindingsReport;
import dev.holdfast.core.record.Recorder;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.walk.Budget;
import dev.holdfast.walk.web.ServerWalk;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options with which record walks the server that it starts. */
final class RecordWalkOptions {
  @Option(
      names = "--walk",
      paramLabel = "URL",
      description = "Walk the server from this page, then stop it.")
  private @Nullable String url;

  @Option(
      names = "--walk-budget",
      paramLabel = "TIME",
      description = "How long to walk (default: 30s).")
  private @Nullable Duration time;

  @Option(names = "--walk-steps", paramLabel = "N", description = "Walk for so many actions.")
  private @Nullable Long steps;

  @Mixin private BrowserOptions browser = new BrowserOptions();

  /** The address that is walked, less its secrets; null if there is no walk. */
  @Nullable String address(Settings settings) {
    return url == null ? null : SecretMasker.of(settings).mask(url);
  }

  /**
   * Runs the command, and returns its status; a server that was walked and stopped has status 0.
   */
  int record(Recorder recorder, List<String> command, Settings settings, long seed)
      throws IOException {
    if (url == null) {
      return recorder.run(command);
    }
    try (Progress progress = Progress.onStandardError()) {
      ServerWalk walk = new ServerWalk(url, browser.toWebOptions(), settings, progress);
      recorder.runWhile(
          command,
          walk.fenceOption(recorder.installation(), recorder.work()),
          server -> {
            FindingsReport report =
                walk.run(server, () -> new Budget(time, steps, Instant.now()), seed);
            progress.close();
            WalkCommand.print(report, System.err);
          });
    }
    return ExitStatus.FINE;
  }
}
