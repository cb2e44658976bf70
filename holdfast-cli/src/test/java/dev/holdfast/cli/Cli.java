package dev.holdfast.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs the packaged tool through its launcher, as a user does. */
final class Cli {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  record Result(int status, String out, String err) {}

  private Cli() {}

  static Result run(Path folder, String... words) {
    return run(command(folder, words));
  }

  /** The process, not yet started, for tests that set its environment or signal it. */
  static ProcessBuilder command(Path folder, String... words) {
    ProcessBuilder builder = new ProcessBuilder(ROOT.resolve("holdfast").toString());
    builder.command().addAll(List.of(words));
    builder.environment().remove("CI");
    builder.environment().put("HOLDFAST_NO_BUILD", "1");
    return builder.directory(folder.toFile());
  }

  static Result run(ProcessBuilder builder) {
    try {
      Path out = Files.createTempFile("holdfast", ".out");
      Path err = Files.createTempFile("holdfast", ".err");
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        process.getOutputStream().close();
        if (!process.waitFor(5, TimeUnit.MINUTES)) {
          throw new AssertionError("No end to " + builder.command() + "\n" + Files.readString(err));
        }
        return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
