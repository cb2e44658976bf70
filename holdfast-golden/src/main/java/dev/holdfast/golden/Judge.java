package dev.holdfast.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.holdfast.golden.cases.Expectation;
import dev.holdfast.golden.cases.FileNames;
import dev.holdfast.golden.cases.GoldenCase;
import dev.holdfast.golden.cases.Role;
import dev.holdfast.golden.command.Anchors;
import dev.holdfast.golden.compare.Comparison;
import dev.holdfast.golden.compare.Diffs;
import dev.holdfast.golden.compare.Filter;
import dev.holdfast.golden.compare.Redactor;
import dev.holdfast.golden.run.Outcome;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds one outcome against one case's expectation. */
final class Judge {
  private static final Pattern UNCAUGHT_EXCEPTION =
      Pattern.compile("Exception in thread \".*\" [\\w$].*");

  /** Python, Go, Rust and Node.js. With status 0, the program may have logged or survived it. */
  private static final Pattern OTHER_RUNTIME_CRASH =
      Pattern.compile(
          "(?m)^(Traceback \\(most recent call last\\):|goroutine \\d+ \\[running]:"
              + "|thread '.*'.* panicked at .*|Node\\.js v\\d+\\.\\d+\\.\\d+)$");

  /** Printed by every JVM when such a variable is set, whatever the program does. */
  private static final Pattern JVM_OPTIONS_NOTICE =
      Pattern.compile("(?m)^(NOTE: )?Picked up \\w+_OPTIONS: .*");

  private final GoldenCase source;
  private final Expectation expectation;
  private final Outcome outcome;
  private final Comparison comparison;
  private final @Nullable Integer statedStatus;
  private final List<String> complaints = new ArrayList<>();
  private final List<String> evidence = new ArrayList<>();
  private final Map<Path, byte[]> updates = new LinkedHashMap<>();
  private boolean canBePinned = true;

  Judge(GoldenCase source, Expectation expectation, Outcome outcome, Rules rules, Anchors anchors) {
    this.source = source;
    this.expectation = expectation;
    this.outcome = outcome;
    statedStatus =
        expectation.status() != null || expectation.expectsError()
            ? expectation.status()
            : rules.status();
    comparison =
        new Comparison(
            text -> {
              String filtered = anchors.undo(text.replace(outcome.workingFolder(), "."));
              for (Filter filter : rules.filters()) {
                filtered = filter.apply(filtered);
              }
              return filtered;
            },
            () -> readInput().contains("\r\n"),
            new Redactor(rules.masker(), this::readInput));
  }

  Judgement judge() {
    String accident = isStatusExpected() ? null : outcome.accident();
    String abnormalEnd = outcome.interruption() != null ? outcome.interruption() : accident;
    if (abnormalEnd != null) {
      canBePinned = false;
      complaints.add(abnormalEnd);
      evidence.add(Diffs.excerpt("output", outcome.out()));
    } else {
      judgeStatus();
      judgeUncheckedErrorOutput();
      judgeStreams();
      judgeFiles();
    }
    if (!complaints.isEmpty() && (abnormalEnd != null || expectation.content(Role.ERR) == null)) {
      evidence.add(Diffs.excerpt("error output", outcome.err()));
    }
    Result result =
        source
            .result(complaints.isEmpty() ? Verdict.PASS : Verdict.FAIL)
            .withMessage(String.join("; ", complaints))
            .withDetail(evidence.stream().filter(text -> !text.isEmpty()).collect(joining("\n")));
    // Comments are the user's source text, which is never rewritten.
    return new Judgement(
        result, canBePinned && !expectation.isFromComments() ? updates : Map.of(), findNewError());
  }

  private void judgeStatus() {
    if (isStatusExpected()) {
      return;
    }
    updates.put(source.fileFor(Role.STATUS), (outcome.status() + "\n").getBytes(UTF_8));
    if (outcome.stoppedAt() != null && !expectation.expectsError()) {
      complaints.add(
          "the step `" + outcome.stoppedAt() + "` ended with status " + outcome.status());
    } else if (statedStatus != null) {
      complaints.add("it ended with status " + outcome.status() + ", not " + statedStatus);
    }
  }

  /** Error output that no expectation covers still fails a case if it shows a crash. */
  private void judgeUncheckedErrorOutput() {
    if (expectation.content(Role.ERR) != null) {
      return;
    }
    boolean isUnstatedFailure = outcome.status() != 0 && !isStatusExpected();
    if (!isUnstatedFailure && !hasUncaughtException()) {
      return;
    }
    boolean isSilent = getErrorText().isBlank();
    if (!isSilent || outcome.err().length == 0) {
      // Written with the status, which alone would accept any crash that has the same status.
      updates.put(source.fileFor(Role.ERR), comparison.asExpected(outcome.err()));
    }
    if (!isSilent && complaints.isEmpty() && !expectation.isEmpty()) {
      complaints.add(
          isUnstatedFailure
              ? "it ended with status " + outcome.status() + " and unexpected error output"
              : "a thread ended with an uncaught exception");
    }
  }

  /** The first line of an error that the updates would make expected, if a user should know. */
  private @Nullable String findNewError() {
    if (!updates.containsKey(source.fileFor(Role.ERR))) {
      return null;
    }
    Matcher uncaught = UNCAUGHT_EXCEPTION.matcher(getErrorText());
    if (uncaught.find()) {
      return uncaught.group();
    }
    boolean isNewFailure =
        outcome.status() != 0 && !expectation.isEmpty() && !expectation.expectsError();
    return isNewFailure ? getErrorText().strip().lines().findFirst().orElse(null) : null;
  }

  private boolean hasUncaughtException() {
    String text = outcome.err().length == 0 ? "" : getErrorText();
    return UNCAUGHT_EXCEPTION.matcher(text).find()
        || (outcome.status() != 0 && OTHER_RUNTIME_CRASH.matcher(text).find());
  }

  /** The error output after the filters. */
  private String getErrorText() {
    String filtered = new String(comparison.asExpected(outcome.err()), UTF_8);
    return JVM_OPTIONS_NOTICE.matcher(filtered).replaceAll("");
  }

  private boolean isStatusExpected() {
    return Objects.equals(statedStatus, outcome.status());
  }

  private void judgeStreams() {
    boolean printedError = outcome.err().length > 0;
    boolean onlyFailed = printedError && outcome.out().length == 0 && outcome.status() != 0;
    if (expectation.isEmpty()) {
      complaints.add(
          "it has no expectation; pin what it does with --update, or leave it out with --inputs");
      evidence.add(Diffs.excerpt("output", outcome.out()));
    }
    judgeStream("output", Role.OUT, outcome.out());
    judgeStream("error output", Role.ERR, outcome.err());
    if (expectation.expectsError() && !printedError) {
      complaints.removeIf(complaint -> complaint.startsWith("error output"));
      complaints.add("it printed no error");
      updates.put(source.fileFor(Role.ERR), new byte[0]);
    }
    // A case that passes keeps checking the streams that its author chose.
    if (!complaints.isEmpty() && expectation.content(Role.OUT) == null && !onlyFailed) {
      updates.put(source.fileFor(Role.OUT), comparison.asExpected(outcome.out()));
    }
    if (!complaints.isEmpty()
        && expectation.content(Role.ERR) == null
        && printedError
        && (expectation.isEmpty() || onlyFailed || hasUncaughtException())) {
      updates.put(source.fileFor(Role.ERR), comparison.asExpected(outcome.err()));
    }
  }

  private void judgeStream(String what, Role role, byte[] actual) {
    byte[] expected = expectation.content(role);
    if (expected != null) {
      Path file = source.fileFor(role);
      compare(
          what,
          source.files().containsKey(role) ? FileNames.of(file) : "the comments",
          file,
          expected,
          actual);
    }
  }

  private void judgeFiles() {
    expectation
        .files()
        .forEach(
            (name, expected) -> {
              Path folder = source.fileFor(Role.FILES);
              String label = FileNames.of(folder) + "/" + name;
              byte[] actual = outcome.files().get(name);
              if (actual == null) {
                canBePinned = false;
                complaints.add("it left no file " + name + "; if that is right, delete " + label);
              } else {
                compare("the file " + name, label, folder.resolve(name), expected, actual);
              }
            });
  }

  private void compare(String what, String label, Path file, byte[] expected, byte[] actual) {
    try {
      comparison
          .compare(label, expected, actual)
          .ifPresent(
              difference -> {
                complaints.add(what + " differs from " + label + difference.cause());
                evidence.add(difference.diff());
                updates.put(file, difference.replacement());
              });
    } catch (PatternSyntaxException e) {
      canBePinned = false;
      complaints.add("a wildcard in " + label + " is no regular expression: " + e.getDescription());
    }
  }

  private String readInput() {
    try {
      return Stream.of(Files.readAllBytes(source.input()), expectation.content(Role.STDIN))
          .filter(Objects::nonNull)
          .map(bytes -> new String(bytes, UTF_8))
          .collect(joining(" "));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
