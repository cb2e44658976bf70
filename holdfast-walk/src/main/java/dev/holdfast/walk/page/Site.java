package dev.holdfast.walk.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.walk.WalkSettings;
import dev.holdfast.walk.browser.Hosts;
import dev.holdfast.walk.browser.WriteConsent;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/**
 * The application to walk, and the rules for it.
 *
 * @param folder the project's folder, in which the reset command runs
 * @param clock when each walk begins, by the page's clock
 * @param mask hides recognised secrets
 */
public record Site(
    URI start,
    Hosts hosts,
    WriteConsent consent,
    WalkSettings settings,
    Path folder,
    Instant clock,
    Replies replies,
    UnaryOperator<String> mask,
    boolean headed) {

  public String origin() {
    return Hosts.originOf(start);
  }

  boolean isOnOrigin(String url) {
    return url.startsWith(origin() + "/");
  }

  boolean isInScope(String url) {
    List<String> paths = settings.paths();
    return isOnOrigin(url)
        && (paths.isEmpty() || paths.stream().anyMatch(path -> url.startsWith(origin() + path)));
  }

  /** An address without its query, and without the origin if that is the site's own. */
  String shorten(String url) {
    return (isOnOrigin(url) ? url.substring(origin().length()) : url).split("[?#]", 2)[0];
  }

  /** The user's own JavaScript, or none. */
  public String userScript() {
    Path script = settings.script();
    try {
      return script == null ? "" : Files.readString(script);
    } catch (IOException e) {
      throw new BadInput("Cannot read " + script + " (" + e + ").", "Save it as UTF-8 text.", e);
    }
  }

  /** Runs the reset command, if there is one. */
  void resetServer() {
    String command = settings.reset();
    if (command == null) {
      return;
    }
    String nextMove = "Correct reset under [walk] in " + Settings.FILE_NAME + ".";
    try {
      Path log = Files.createTempFile("holdfast-reset", ".log");
      List<String> words =
          File.separatorChar == '/' ? List.of("sh", "-c", command) : List.of("cmd", "/c", command);
      Process process =
          new ProcessBuilder(words)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      process.getOutputStream().close();
      boolean succeeded = process.waitFor(2, TimeUnit.MINUTES) && process.exitValue() == 0;
      process.destroyForcibly();
      String output = new String(Files.readAllBytes(log), UTF_8);
      Files.delete(log);
      if (!succeeded) {
        throw new BadInput(
            ("The reset command failed: " + command + "\n" + output).strip(), nextMove);
      }
    } catch (IOException | InterruptedException e) {
      throw new BadInput("Cannot run the reset command (" + e + ").", nextMove, e);
    }
  }
}
