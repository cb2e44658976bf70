package dev.holdfast.core.pipeline;

import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.project.TestLibrary;
import dev.holdfast.core.write.Conflict;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The closing summary, for a person to read. */
public final class SummaryText {
  private static final int LONGEST_DETAIL = 160;
  private static final int MOST_CONFLICTS = 20;
  private static final int MAX_METHODS_PER_REASON = 10;

  private final Summary summary;
  private final List<String> lines = new ArrayList<>();

  private SummaryText(Summary summary) {
    this.summary = summary;
  }

  public static List<String> lines(Summary summary) {
    if (summary.stored != null) {
      return List.of(summary.stored);
    }
    SummaryText text = new SummaryText(summary);
    text.written();
    text.conflicts();
    text.dropped();
    text.addUntestedMethods();
    text.closing();
    return text.lines;
  }

  private void written() {
    if (summary.tests() == 0) {
      lines.add(summary.alreadyPinned() > 0 ? "Found nothing new to pin." : "Wrote no tests.");
    } else {
      for (Delivery delivery : summary.deliveries) {
        lines.add(
            "Wrote %s in %s under %s. All have compiled and passed."
                .formatted(
                    count(delivery.tests(), "test"),
                    count(delivery.files(), "file"),
                    shown(delivery.destination().folder().sources())));
      }
    }
    if (summary.alreadyPinned() > 0) {
      lines.add("Existing tests already pin " + count(summary.alreadyPinned(), "call") + ".");
    }
    if (summary.counts().containsKey("mutants")) {
      lines.add("Branches covered: " + share("branchesCovered", "branches") + ".");
      lines.add("Mutants exposed: " + share("mutantsExposed", "mutants") + ".");
    } else if (summary.branchesReached() > 0) {
      int kept = summary.branchesKept();
      int reached = summary.branchesReached();
      lines.add(
          "Branches kept: "
              + kept
              + " of the "
              + reached
              + (summary.isRunMeasured ? " that ran (" : " that the replay reached (")
              + 100 * kept / reached
              + "%).");
    } else if (summary.branchesKept() > 0) {
      lines.add("Branches covered: " + summary.branchesKept() + ".");
    }
    if (summary.variedTests() > 0) {
      lines.add(
          "Tests that vary a recorded call, to catch faults that it would miss: "
              + summary.variedTests()
              + ".");
    }
    if (summary.privateNameTests() > 0) {
      lines.add(
          "Tests that depend on private names, and are tagged so: "
              + summary.privateNameTests()
              + ".");
    }
  }

  private String share(String part, String whole) {
    long some = summary.counts().getOrDefault(part, 0L);
    long all = summary.counts().getOrDefault(whole, 0L);
    return some + " of " + all + (all == 0 ? "" : " (" + 100 * some / all + "%)");
  }

  private void conflicts() {
    if (summary.conflicts().isEmpty()) {
      return;
    }
    lines.add("");
    lines.add(
        "Behaviour has changed since " + count(summary.conflicts().size(), "test") + " pinned it:");
    for (Conflict conflict : summary.conflicts().stream().limit(MOST_CONFLICTS).toList()) {
      lines.add("  " + conflict.test() + ": " + brief(conflict.call()));
      lines.add("    pinned: " + brief(conflict.pinned()));
      lines.add("    now:    " + brief(conflict.now()));
    }
    lines.add(
        "These conflicts were left as they are. If the change is meant, run `holdfast accept`.");
  }

  private void dropped() {
    if (summary.drops.isEmpty()) {
      return;
    }
    lines.add("");
    lines.add("Calls that did not become tests:");
    summary.drops.entrySet().stream()
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().count))
        .forEach(entry -> dropped(entry.getKey(), entry.getValue()));
  }

  private void dropped(DropReason reason, Summary.Drops drops) {
    String harmless =
        drops.reachedAnyway == 0
            ? ""
            : " (other tests reach the code of " + drops.reachedAnyway + ")";
    lines.add("%6s  %s%s".formatted(drops.count, reason.cause, harmless));
    Map.Entry<String, String> example =
        drops.details.entrySet().stream()
            .filter(each -> !each.getValue().endsWith(Message.Dropped.REACHED_ANYWAY))
            .findFirst()
            .orElse(drops.details.firstEntry());
    if (example != null) {
      String detail = example.getValue().isBlank() ? "" : ": " + brief(example.getValue());
      lines.add("        for example, " + example.getKey() + detail);
    }
    lines.add("        to fix: " + reason.remedy);
  }

  private void addUntestedMethods() {
    if (summary.untestedMethods.isEmpty()) {
      return;
    }
    lines.add("");
    lines.add("Methods that ran and have no test: " + summary.untestedMethods.size() + ".");
    summary.untestedMethods.stream()
        .collect(
            Collectors.groupingBy(UntestedMethod::reason, LinkedHashMap::new, Collectors.toList()))
        .forEach(this::addUntestedMethods);
  }

  private void addUntestedMethods(UntestedMethod.Reason reason, List<UntestedMethod> methods) {
    lines.add("%6s  %s".formatted(methods.size(), reason.cause()));
    for (UntestedMethod method : methods.stream().limit(MAX_METHODS_PER_REASON).toList()) {
      lines.add(
          "        "
              + brief(method.method())
              + (method.detail().isBlank() ? "" : ": " + brief(method.detail())));
    }
    if (methods.size() > MAX_METHODS_PER_REASON) {
      lines.add(
          "        and " + (methods.size() - MAX_METHODS_PER_REASON) + " more, which --json lists");
    }
    lines.add("        to fix: " + reason.remedy());
  }

  private void closing() {
    lines.add("");
    lines.addAll(summary.notes);
    summary.deliveries.forEach(this::dependencies);
    if (summary.counts().containsKey("mutants") && summary.branchesReached() == 0) {
      return; // Nothing came from a real run.
    }
    lines.add(
        "Secrets replaced: "
            + summary.secretsReplaced()
            + ". All other recorded data is real: read the tests before you share them.");
  }

  private void dependencies(Delivery delivery) {
    TestBed bed = delivery.destination().bed();
    if (bed == null) {
      List<String> names =
          delivery.needed().stream()
              .map(
                  each ->
                      each == TestLibrary.RUNTIME
                          ? "holdfast-runtime (`holdfast classpath` prints its path)"
                          : each.coordinates())
              .toList();
      lines.add("The tests need " + String.join(", ", names) + ".");
      return;
    }
    for (TestLibrary library : delivery.missing()) {
      lines.add(
          "The tests of %s need %s. Add to %s:"
              .formatted(bed.module().name(), library.coordinates(), shown(bed.buildFile())));
      bed.linesFor(library).forEach(line -> lines.add("  " + line));
      if (library == TestLibrary.RUNTIME) {
        lines.add(
            "  It is in no public repository: `holdfast init --runtime` puts it in the project.");
      }
    }
  }

  /** One short line. The program's text may hold anything, terminal escapes included. */
  private static String brief(String text) {
    String line = text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    return line.length() <= LONGEST_DETAIL ? line : line.substring(0, LONGEST_DETAIL) + "...";
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static Path shown(Path path) {
    Path here = Path.of("").toAbsolutePath();
    return path.startsWith(here) ? here.relativize(path) : path;
  }
}
