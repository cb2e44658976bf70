package dev.holdfast.check.accept;

import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.CompileErrors;
import dev.holdfast.check.tell.JavaSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the tests that no longer compile because something that they call is gone. */
final class GoneTests {
  private static final Pattern SYMBOL = Pattern.compile("symbol: +(.*)");

  /**
   * What lies before a method and goes with it: blank lines, and comments on lines of their own.
   */
  private static final Pattern LEAD_IN =
      Pattern.compile("(?:\\R[ \\t]*+(?://.*+|/\\*(?:(?!\\*/)[\\s\\S])*+\\*/[ \\t]*+)?+)++\\z");

  /** A test, and the first thing that it misses. */
  record Gone(String className, TestFile file, MethodTree method, String missing) {
    String id() {
      return className + "/" + method.getName();
    }
  }

  private final Map<Path, TestFile> files = new LinkedHashMap<>();
  private final Map<MethodTree, Gone> gone = new LinkedHashMap<>();
  private final Map<TestFile, List<ImportTree>> brokenImports = new HashMap<>();

  /** Throws the errors if removing tests would not be enough to be rid of them. */
  GoneTests(Build build, CompileErrors first) throws IOException, CompileErrors {
    // javac stops at 100 errors, or at a bad import, so there may be more behind these.
    for (CompileErrors errors = first; ; ) {
      int known = count();
      if (!errors.unit().holdsTests() || !takeIn(errors) || count() == known) {
        throw first;
      }
      try {
        build.update(draftsKeepingLines());
        return;
      } catch (CompileErrors more) {
        errors = more;
      }
    }
  }

  private int count() {
    return gone.size() + brokenImports.values().stream().mapToInt(List::size).sum();
  }

  private boolean takeIn(CompileErrors errors) throws IOException {
    for (CompileErrors.Problem problem : errors.problems()) {
      if (!files.containsKey(problem.file())) {
        files.put(problem.file(), new TestFile(problem.file(), errors.unit().set().encoding()));
      }
      TestFile file = Objects.requireNonNull(files.get(problem.file()));
      if (!problem.namesSomethingGone() || !takeIn(problem, file)) {
        return false;
      }
    }
    return true;
  }

  private boolean takeIn(CompileErrors.Problem problem, TestFile file) {
    JavaSource source = file.original();
    for (MethodTree method : TestFile.methodsOf(source)) {
      if (source.spans(method, problem.line()) && isTest(method)) {
        Matcher symbol = SYMBOL.matcher(problem.text());
        String missing =
            symbol.find()
                ? symbol.group(1) + " is gone"
                : problem.text().lines().findFirst().orElse("").replaceFirst(";$", "");
        String home =
            source.root().getPackageName() == null ? "" : source.root().getPackageName() + ".";
        String className =
            home + String.valueOf(file.path().getFileName()).replaceFirst("\\.java$", "");
        gone.putIfAbsent(method, new Gone(className, file, method, missing));
        return true;
      }
    }
    for (ImportTree each : source.root().getImports()) {
      if (source.spans(each, problem.line())) {
        List<ImportTree> broken = brokenImports.computeIfAbsent(file, key -> new ArrayList<>());
        return broken.contains(each) || broken.add(each);
      }
    }
    return false;
  }

  private static boolean isTest(MethodTree method) {
    return method.getModifiers().getAnnotations().stream()
            .anyMatch(
                each -> each.getAnnotationType().toString().matches(".*Test(Factory|Template)?"))
        || method.getName().toString().startsWith("test");
  }

  /** Blanks what is gone, so that the next errors' lines are still those of the real files. */
  private Map<Path, String> draftsKeepingLines() {
    Map<Path, String> drafts = new HashMap<>();
    for (TestFile file : files.values()) {
      String text = file.original().text();
      List<Edit> blanks =
          removals(file, test -> true).stream()
              .map(
                  edit ->
                      new Edit(
                          edit.start(),
                          edit.end(),
                          text.substring(edit.start(), edit.end()).replaceAll("[^\r\n]", "")))
              .toList();
      drafts.put(file.path(), Edit.apply(text, blanks));
    }
    return drafts;
  }

  List<Gone> all() {
    return List.copyOf(gone.values());
  }

  void remove(List<Gone> tests) throws IOException {
    for (TestFile file : files.values()) {
      if (tests.stream().anyMatch(test -> test.file() == file)
          || gone.values().stream().noneMatch(test -> test.file() == file)) {
        String edited = Edit.apply(file.original().text(), removals(file, tests::contains));
        file.write(Imports.tidy(file.original(), edited, Set.of()));
      }
    }
  }

  private List<Edit> removals(TestFile file, Predicate<Gone> chosen) {
    JavaSource source = file.original();
    List<Edit> edits = new ArrayList<>();
    List<Gone> own = gone.values().stream().filter(test -> test.file() == file).toList();
    for (Gone test : own.stream().filter(chosen).toList()) {
      int start = source.start(test.method());
      Matcher leadIn = LEAD_IN.matcher(source.text()).region(0, start);
      edits.add(new Edit(leadIn.find() ? leadIn.start() : start, source.end(test.method()), ""));
    }
    if (own.stream().allMatch(chosen)) {
      brokenImports
          .getOrDefault(file, List.of())
          .forEach(
              each -> edits.add(Edit.removal(source.text(), source.start(each), source.end(each))));
    }
    return edits;
  }
}
