package dev.holdfast.core.layout;

import dev.holdfast.core.select.Candidate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The source of one test class.
 *
 * @param before the text of the file that this extends, if there is one
 * @param tests the tests that are new in it
 */
public record TestSource(
    String packageName, String simpleName, String text, @Nullable String before, List<Test> tests) {

  /**
   * A test's place in its file. Lines count from 1.
   *
   * @param statementLines the first line of each statement, and then the line after the last
   */
  public record Test(
      Candidate candidate, String name, int firstLine, int lastLine, List<Integer> statementLines) {

    /** The index of the statement on this line, or -1. */
    public int statementAt(int line) {
      for (int i = 0; i + 1 < statementLines.size(); i++) {
        if (line >= statementLines.get(i) && line < statementLines.get(i + 1)) {
          return i;
        }
      }
      return -1;
    }
  }

  public String className() {
    return Imports.qualify(packageName, simpleName);
  }

  /** Its path below a source folder. */
  public String path() {
    return className().replace('.', '/') + ".java";
  }

  public Optional<Test> testAt(int line) {
    return tests.stream().filter(t -> line >= t.firstLine && line <= t.lastLine).findFirst();
  }

  /** The new tests that need the import on this line; none if it holds no import. */
  public List<Test> testsImporting(int line) {
    String code = getLine(line);
    return code.startsWith("import ")
        ? tests.stream().filter(test -> Imports.needs(test.candidate.text(), code)).toList()
        : List.of();
  }

  /** The qualified name that this line imports. */
  public Optional<String> findImportAt(int line) {
    return Optional.of(getLine(line))
        .filter(code -> code.startsWith("import "))
        .map(code -> code.replaceAll(".* |;", ""));
  }

  private String getLine(int line) {
    return text.lines().skip(Math.max(0, line - 1)).findFirst().orElse("");
  }
}
