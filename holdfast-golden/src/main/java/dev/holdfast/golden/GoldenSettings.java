package dev.holdfast.golden;

import dev.holdfast.core.settings.Settings;
import dev.holdfast.golden.cases.CommentRule;
import dev.holdfast.golden.compare.Filter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The table {@code [golden]} of holdfast.toml. */
record GoldenSettings(
    @Nullable Path folder,
    List<String> run,
    @Nullable String build,
    List<String> inputs,
    List<String> skip,
    List<String> expectedFailures,
    @Nullable Duration timeout,
    @Nullable Integer maxOutputBytes,
    @Nullable Integer status,
    boolean fork,
    List<FilterEntry> filters,
    @Nullable String commentMarker,
    List<CommentEntry> comments,
    boolean allowNoComments) {
  static final GoldenSettings NONE =
      new GoldenSettings(
          null, List.of(), null, List.of(), List.of(), List.of(), null, null, null, false,
          List.of(), null, List.of(), false);

  private static final String REGEX_ADVICE =
      "Give match a Java regular expression in single quotes, and refer only to its groups.";

  record FilterEntry(@Nullable String match, @Nullable String replace) {}

  record CommentEntry(
      @Nullable String match,
      @Nullable String out,
      @Nullable String err,
      @Nullable Integer status,
      @Nullable String stdin) {}

  static GoldenSettings read(Settings file) {
    GoldenSettings settings = file.section("golden", GoldenSettings.class);
    if (settings.status != null && (settings.status < 0 || settings.status > 255)) {
      throw file.reject(
          "/golden/status",
          "status cannot be " + settings.status + ".",
          "Give it a number from 0 to 255.");
    }
    if (settings.maxOutputBytes != null && settings.maxOutputBytes < 1) {
      throw file.reject(
          "/golden/max-output-bytes",
          "max-output-bytes cannot be " + settings.maxOutputBytes + ".",
          "Give it a number above 0.");
    }
    return settings;
  }

  List<Filter> compiledFilters(Settings file) {
    return compile(
        file,
        "filters",
        filters,
        entry -> new Filter(regex(entry.match()), Objects.toString(entry.replace(), "")));
  }

  List<CommentRule> compiledComments(Settings file) {
    return compile(
        file,
        "comments",
        comments,
        entry ->
            new CommentRule(
                regex(entry.match()),
                entry.out(),
                entry.err(),
                entry.status() == null ? null : entry.status().toString(),
                entry.stdin()));
  }

  private static Pattern regex(@Nullable String match) {
    if (match == null) {
      throw new IllegalArgumentException("it has no match");
    }
    return Pattern.compile(match, Pattern.MULTILINE);
  }

  private static <E, T> List<T> compile(
      Settings file, String key, List<E> entries, Function<E, T> compiler) {
    List<T> compiled = new ArrayList<>();
    for (E entry : entries) {
      try {
        compiled.add(compiler.apply(entry));
      } catch (IllegalArgumentException e) {
        throw file.reject(
            "/golden/" + key + "/" + compiled.size(),
            "this entry of " + key + " is wrong: " + e.getMessage(),
            REGEX_ADVICE);
      }
    }
    return compiled;
  }
}
