package dev.holdfast.walk;

import dev.holdfast.core.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The table [walk] of holdfast.toml.
 *
 * @param browser the program to start, by name or path
 * @param allowWritesTo the origins to which state-changing requests may be sent
 * @param within a CSS selector for the part of the page to walk
 * @param paths prefixes of the paths to stay under
 * @param script JavaScript that adds actions, invariants and set-up
 * @param reset a shell command that puts the server's data back
 * @param clock the time at which every walk begins
 * @param ignore regular expressions for messages that are not findings
 * @param hints by CSS selector, what the data-walkabout attributes of those names would say
 * @param inputs likely lines of input for a console program
 * @param fixtures files and folders that a console program gets copies of
 */
public record WalkSettings(
    @Nullable String browser,
    List<String> allowHosts,
    List<String> allowWritesTo,
    @Nullable String within,
    List<String> paths,
    @Nullable Path script,
    @Nullable String reset,
    @Nullable String clock,
    List<String> ignore,
    Map<String, Map<String, Object>> hints,
    List<String> inputs,
    List<Path> fixtures) {

  private static final List<String> HINTS =
      List.of(
          "disable", "options", "edit-value", "click", "dblclick", "keydown", "keyup", "keypress");

  public static WalkSettings from(Settings settings) {
    WalkSettings walk = settings.section("walk", WalkSettings.class);
    for (int i = 0; i < walk.ignore.size(); i++) {
      try {
        var unused = Pattern.compile(walk.ignore.get(i));
      } catch (PatternSyntaxException e) {
        throw settings.reject(
            "/walk/ignore/" + i,
            e.getPattern() + " is not a regular expression (" + e.getDescription() + ").",
            "Put a backslash before a bracket or a star that stands for itself.");
      }
    }
    if (walk.script != null && !Files.isRegularFile(walk.script)) {
      throw settings.reject(
          "/walk/script", "there is no file " + walk.script + ".", "Name a JavaScript file.");
    }
    if (walk.paths.stream().anyMatch(path -> !path.startsWith("/"))) {
      throw settings.reject(
          "/walk/paths", "a path begins with a slash.", "Write it like \"/admin/\".");
    }
    for (Map<String, Object> hint : walk.hints.values()) {
      for (String name : hint.keySet()) {
        if (!HINTS.contains(name)) {
          throw settings.reject(
              "/walk/hints",
              "there is no hint \"" + name + "\".",
              "The hints are: " + String.join(", ", HINTS) + ".");
        }
      }
    }
    try {
      var unused = walk.startTime();
    } catch (java.time.format.DateTimeParseException e) {
      throw settings.reject(
          "/walk/clock", walk.clock + " is not a time.", "Write it like \"2030-01-31T09:00:00Z\".");
    }
    return walk;
  }

  /** Today by default, so that the page and its server agree on the date. */
  public Instant startTime() {
    return clock != null
        ? Instant.parse(clock)
        : Instant.now().truncatedTo(ChronoUnit.DAYS).plus(12, ChronoUnit.HOURS);
  }

  public boolean ignores(String message) {
    return ignore.stream().anyMatch(pattern -> Pattern.compile(pattern).matcher(message).find());
  }
}
