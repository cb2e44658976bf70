package dev.holdfast.golden;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.ProcessTrees;
import dev.holdfast.core.Progress;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;

/** The command that runs once before the cases. What it prints is progress, not a result. */
final class Build {
  private Build() {}

  static void run(String command, Path folder, Progress progress) {
    try {
      Process process =
          ProcessTrees.trackOrphans(new ProcessBuilder("sh", "-c", command))
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
      process.getOutputStream().close();
      try (BufferedReader output = process.inputReader()) {
        output.lines().forEach(progress::say);
      }
      int status = process.onExit().join().exitValue();
      if (status != 0) {
        throw new BadInput(
            "The build ended with status " + status + ", so no case ran: " + command,
            "Fix what it reports above.");
      }
    } catch (IOException e) {
      throw new BadInput(
          "Cannot start the build: " + e.getMessage(), "Holdfast needs sh on the PATH.", e);
    }
  }
}
