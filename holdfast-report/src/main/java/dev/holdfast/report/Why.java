package dev.holdfast.report;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.NearNames;
import dev.holdfast.report.model.Codebase;
import dev.holdfast.report.model.FileReport;
import dev.holdfast.report.model.LineState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the report says of one line, as text. */
public final class Why {
  private static final Pattern PLACE = Pattern.compile("(.+):(\\d{1,9})");

  private final String file;
  private final int number;
  private final List<String> text = new ArrayList<>();

  /** Takes a file's name or path, or a class, and a line: Cart.java:42. */
  public Why(String place) {
    Matcher parts = PLACE.matcher(place);
    if (!parts.matches()) {
      throw new BadInput(place + " is not a file and a line.", "Write it like Cart.java:42.");
    }
    String name = parts.group(1).replace('\\', '/');
    file = name.endsWith(".java") || name.contains("/") ? name : name.replace('.', '/') + ".java";
    number = Integer.parseInt(parts.group(2));
  }

  public String answer(Codebase code) throws IOException {
    String path = pathIn(code);
    List<FileReport> found = code.files(path::equals);
    Optional<FileReport.Line> nearest =
        found.stream()
            .flatMap(report -> report.lines().stream())
            .filter(line -> line.number() > 0)
            .min(Comparator.comparingInt(line -> Math.abs(line.number() - number)));
    if (nearest.isEmpty()) {
      throw new BadInput(
          path + " has no numbered line of code.", "If it has code, compile it with -g.");
    } else if (nearest.get().number() != number) {
      throw new BadInput(
          "Line " + number + " of " + path + " had no code when it was last compiled.",
          "The nearest line with code is " + nearest.get().number() + ".");
    }
    describe(found.get(0), nearest.get());
    // Recorded text must not drive the terminal.
    return String.join("\n", text).replaceAll("[\\p{Cc}&&[^\n\t]]", "?");
  }

  private String pathIn(Codebase code) {
    List<String> paths =
        code.sourcePaths().stream()
            .filter(path -> ("/" + path).endsWith("/" + file) || file.endsWith("/" + path))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    if (paths.isEmpty()) {
      List<String> names = code.sourcePaths().stream().map(Why::nameOf).distinct().toList();
      List<String> near = NearNames.to(nameOf(file), names);
      throw new BadInput(
          file + " is not among the classes that were recorded, explored or traced.",
          near.isEmpty()
              ? "Name its class with --include in record or explore."
              : "Did you mean " + near.get(0) + "?");
    } else if (paths.contains(file)) {
      return file;
    } else if (paths.size() > 1 && !file.endsWith(paths.get(0))) {
      throw new BadInput(
          file + " could be " + String.join(" or ", paths) + ".", "Give more of its path.");
    }
    return paths.get(0);
  }

  private void describe(FileReport report, FileReport.Line line) {
    FileReport.Method method = report.methods().get(line.method());
    text.add(report.path() + ":" + number + " in " + method.signature());
    if (number <= report.source().size()) {
      text.add("    " + report.source().get(number - 1).strip());
    }
    text.add("");
    text.add(line.state().label + ". " + line.state().meaning);
    List<String> survivors = new ArrayList<>();
    line.survivors().stream()
        .collect(groupingBy(identity(), TreeMap::new, counting()))
        .forEach(
            (fault, count) -> survivors.add(fault + (count > 1 ? " (" + count + " ways)" : "")));
    int mutants = line.caught() + line.survivors().size();
    list("Surviving mutants (" + line.survivors().size() + " of " + mutants + ")", survivors, 0);
    String tests =
        line.state() == LineState.STALE ? "Tests that reached this method" : "Tests that reach it";
    list(tests, line.tests().stream().map(Why::inWords).toList(), line.testCount());
    list(
        "Other tests that reach it",
        line.otherTests().stream().map(Why::inWords).toList(),
        line.otherTestCount());
    list("Walks that reach it", line.walks(), 0);
    list("Types seen", method.types(), 0);
    list("Real calls", method.calls(), 0);
    list(
        "Called from",
        method.callers().stream()
            .map(
                caller -> caller.label() + " (" + nameOf(caller.path()) + ":" + caller.line() + ")")
            .toList(),
        method.callerCount());
    list(
        "Dropped calls",
        method.dropped().stream()
            .map(drop -> drop.cause() + ". To fix: " + drop.remedy() + ".")
            .distinct()
            .toList(),
        0);
  }

  private void list(String title, List<String> items, int total) {
    if (!items.isEmpty()) {
      text.add("");
      text.add(title + ":");
      items.forEach(item -> text.add("  " + item));
      if (total > items.size()) {
        text.add("  and " + (total - items.size()) + " more");
      }
    }
  }

  private static String inWords(FileReport.Test test) {
    String catches = test.catches() > 0 ? " (catches " + test.catches() + ")" : "";
    return test.id() + (test.failing() ? " (failed in the last check)" : catches);
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
