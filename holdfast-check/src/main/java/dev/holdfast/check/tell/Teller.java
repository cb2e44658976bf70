package dev.holdfast.check.tell;

import static java.util.stream.Collectors.joining;

import dev.holdfast.check.compile.Unit;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.check.run.Probing;
import dev.holdfast.checkworker.protocol.Failure;
import dev.holdfast.checkworker.protocol.TestOutcome;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reports one run: the failures under the changed code that they reached, then the rest. */
public final class Teller {
  private static final int MOST_CHANGES = 5;

  private final List<Change> changes;
  private final Probing probing;
  private final Path here;
  private final Map<Path, JavaSource> sources = new HashMap<>();

  /** Paths are shown as seen from {@code here}. */
  public Teller(List<Change> changes, Probing probing, Path here) {
    this.changes = changes;
    this.probing = probing;
    this.here = here;
  }

  public static String idOf(TestOutcome test) {
    return test.className + "/" + test.name;
  }

  public static String shown(Path file, Path here) {
    return (file.startsWith(here) ? here.relativize(file) : file).toString();
  }

  /** Whether the class ran any changed method. */
  public boolean reachedAChange(ClassResult result) {
    return !reached(result.reached()).isEmpty();
  }

  /** Adds every result to the report, and says whether a change was blamed for any failure. */
  public boolean tell(List<ClassResult> results, Report report, PrintStream out)
      throws IOException {
    Map<List<Change>, List<Result>> failures = new LinkedHashMap<>();
    OutdatedTests outdated = new OutdatedTests();
    for (ClassResult result : results) {
      for (TestOutcome test : result.tests()) {
        String name = test.runName.isEmpty() ? test.name : test.name + "[" + test.runName + "]";
        Result passed =
            Result.of(List.of(test.className), name, Verdict.PASS)
                .withTime(Duration.ofNanos(test.nanos));
        if (test.failure != null) {
          addFailure(passed.withVerdict(Verdict.FAIL), test.failure, result, failures);
        } else if (test.skipped != null) {
          report.add(passed.withVerdict(Verdict.SKIP).withMessage(test.skipped));
          if (OutdatedTests.isOutdated(test)) {
            outdated.add(passed.id(), test.skipped);
          }
        } else {
          report.add(passed);
        }
      }
    }
    outdated.addTo(report);
    List<Result> unexplained = failures.remove(List.of());
    failures.forEach(
        (blamed, group) -> {
          out.println(heading(blamed));
          group.forEach(report::add);
          out.println();
        });
    if (unexplained != null) {
      if (!changes.isEmpty()) {
        out.println("Not traced to a changed method:");
      }
      unexplained.forEach(report::add);
      out.println();
    }
    return !failures.isEmpty();
  }

  private void addFailure(
      Result failed, Failure failure, ClassResult result, Map<List<Change>, List<Result>> groups)
      throws IOException {
    Unit unit = result.testClass().unit();
    TestPlace place = TestPlace.of(failure, unit).orElse(null);
    Story story = Story.of(failure, place == null ? null : source(place.file(), unit), place);
    List<String> detail = new ArrayList<>(story.evidence());
    if (place != null) {
      detail.add("at " + shown(place.file(), here) + ":" + place.line());
    }
    failure.output.lines().forEach(line -> detail.add("| " + line));
    BitSet own = new BitSet();
    Arrays.stream(failure.reached).forEach(own::set);
    // A constant leaves no trace at run time; set-up and static fields run outside the test.
    List<Change> blamed = new ArrayList<>(reached(own));
    blamed.addAll(select(change -> !change.isMethod() && names(story.code(), change.member())));
    groups
        .computeIfAbsent(
            blamed.isEmpty() ? reached(result.reached()) : blamed, key -> new ArrayList<>())
        .add(failed.withMessage(story.headline()).withDetail(String.join("\n", detail)));
  }

  private static boolean names(String code, String name) {
    return Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(code).find();
  }

  private List<Change> reached(BitSet probes) {
    return select(
        change ->
            change.isMethod() && probes.get(probing.number(change.className(), change.member())));
  }

  private List<Change> select(Predicate<Change> test) {
    return changes.stream().filter(test).toList();
  }

  private String heading(List<Change> blamed) {
    String more =
        blamed.size() > MOST_CHANGES
            ? "\n         and " + (blamed.size() - MOST_CHANGES) + " more"
            : "";
    return blamed.stream()
        .limit(MOST_CHANGES)
        .map(
            change ->
                change.label()
                    + " in "
                    + shown(change.source(), here)
                    + (change.line() > 0 ? ":" + change.line() : ""))
        .collect(joining("\n     and ", "Changed: ", more));
  }

  private JavaSource source(Path file, Unit unit) throws IOException {
    JavaSource source = sources.get(file);
    if (source == null) {
      source =
          new JavaSource(
              Files.exists(file)
                  ? new String(Files.readAllBytes(file), unit.set().encoding())
                  : "");
      sources.put(file, source);
    }
    return source;
  }
}
