package dev.holdfast.core.layout;

import static dev.holdfast.worker.protocol.Statement.type;

import dev.holdfast.core.select.Candidate;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.protocol.Statement.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes out one test class, or more tests at the end of one that was written earlier. */
public final class TestClassText {
  /** The first statement of a JUnit 4 test that has a temporary folder, after its equals sign. */
  public static final String RULE_FOLDER = "temporaryFolder.getRoot().toPath()";

  private static final String JUPITER = "org.junit.jupiter.api";
  private static final Pattern CALLED = Pattern.compile("(?<![\\w$.])[\\w$]+(?=\\()");
  private static final Pattern NOT_ASCII = Pattern.compile("[^\\x00-\\x7e]");

  private final boolean junit4;
  private final String packageName;
  private final String simpleName;
  private final Imports imports;
  private final List<String> lines = new ArrayList<>();

  TestClassText(
      Framework framework, String packageName, String simpleName, Predicate<String> classExists) {
    this.junit4 = framework == Framework.JUNIT4;
    this.packageName = packageName;
    this.simpleName = simpleName;
    imports = new Imports(packageName, simpleName, classExists);
  }

  /** The package of the framework's Test annotation. */
  static String annotationPackage(Framework framework) {
    return framework == Framework.JUNIT4 ? "org.junit" : JUPITER;
  }

  TestSource write(
      @Nullable String before,
      List<Candidate> tests,
      Isolation isolation,
      boolean othersHaveEffects) {
    String earlier = before == null ? "" : Seal.open(before).orElseThrow();
    imports.keep(earlier);
    List<String> texts = tests.stream().map(Candidate::text).toList();
    tests.forEach(test -> imports.avoid(test.getAvoidedImports()));
    imports.reserve(texts);
    // Claims the annotation's simple name before a type of the program's can.
    imports.spell(testAnnotation());
    openClass(earlier, tests);
    lines.addAll(1, spellAll(isolation.getRuleLines(earlier, tests, othersHaveEffects)));
    List<String> annotations =
        spellAll(isolation.getAnnotations(earlier, tests, othersHaveEffects));

    // A test with the name of a static import would hide it.
    Set<String> taken = new HashSet<>(Imports.INHERITED);
    String code = JavaText.of(earlier + Imports.plain(String.join("\n", texts))).mask();
    CALLED.matcher(code).results().map(MatchResult::group).forEach(taken::add);
    List<String> names = TestNames.choose(tests, taken);
    List<TestSource.Test> placed =
        IntStream.range(0, tests.size()).mapToObj(i -> test(tests.get(i), names.get(i))).toList();
    lines.add("}");

    List<String> head = new ArrayList<>();
    if (!packageName.isEmpty()) {
      head.addAll(List.of("package " + packageName + ";", ""));
    }
    head.addAll(imports.lines());
    head.add("");
    head.addAll(annotations);
    lines.addAll(0, head);
    String text = Seal.onto(ascii(String.join("\n", lines) + "\n"));
    return new TestSource(
        packageName,
        simpleName,
        before != null && before.contains("\r\n") ? text.replace("\n", "\r\n") : text,
        before,
        placed.stream().map(test -> movedDown(test, head.size() + 1)).toList());
  }

  private List<String> spellAll(List<String> markedLines) {
    return markedLines.stream().map(imports::spell).toList();
  }

  private void openClass(String earlier, List<Candidate> tests) {
    if (earlier.isEmpty()) {
      lines.add((junit4 ? "public class " : "class ") + simpleName + " {");
    } else {
      earlier.lines().dropWhile(line -> !line.matches("(public )?class .*")).forEach(lines::add);
      lines.remove(lines.size() - 1);
    }
    boolean needsFolder = tests.stream().anyMatch(test -> test.has(Trait.TEMP_DIR));
    if (junit4 && needsFolder && !earlier.contains(RULE_FOLDER)) {
      String folder = type("org.junit.rules", "TemporaryFolder");
      String rule = "  @%s public final %s temporaryFolder = new %2$s();";
      lines.add(1, imports.spell(rule.formatted(type("org.junit", "Rule"), folder)));
    }
  }

  private TestSource.Test test(Candidate test, String name) {
    if (lines.size() > 1) {
      lines.add("");
    }
    int firstLine = lines.size() + 1;
    signature(test, name);
    List<Integer> statementLines = body(test.statements());
    lines.add("  }");
    return new TestSource.Test(test, name, firstLine, lines.size(), statementLines);
  }

  private void signature(Candidate test, String name) {
    add("  " + testAnnotation());
    if (test.has(Trait.PRIVATE_NAMES)) {
      String category = type("org.junit.experimental.categories", "Category");
      add(
          junit4
              ? "  @" + category + "(" + type("dev.holdfast.runtime", "Restore") + ".class)"
              : "  @" + type(JUPITER, "Tag") + "(\"private-names\")");
    }
    if (test.has(Trait.USES_FONTS) && !junit4) {
      add("  @" + type(JUPITER, "Tag") + "(\"fonts\")");
    }
    Set<String> categories = getLintCategories(test);
    if (!categories.isEmpty()) {
      String quoted = '"' + String.join("\", \"", categories) + '"';
      add(
          "  @"
              + type("java.lang", "SuppressWarnings")
              + (categories.size() == 1 ? "(" + quoted + ")" : "({" + quoted + "})"));
    }
    String tempDir = type("java.nio.file", "Path") + " tempDir";
    boolean hasFolder = test.has(Trait.TEMP_DIR);
    String parameter =
        hasFolder && !junit4 ? "@" + type(JUPITER + ".io", "TempDir") + " " + tempDir : "";
    String throwsClause =
        test.has(Trait.THROWS_THROWABLE)
            ? " throws " + type("java.lang", "Throwable")
            : test.has(Trait.THROWS_EXCEPTION) ? " throws " + type("java.lang", "Exception") : "";
    add(
        (junit4 ? "  public void " : "  void ")
            + name
            + "("
            + parameter
            + ")"
            + throwsClause
            + " {");
    if (hasFolder && junit4) {
      add("    " + tempDir + " = " + RULE_FOLDER + ";");
    }
  }

  /** The common warnings are predicted, which saves compiling the test twice. */
  private static Set<String> getLintCategories(Candidate test) {
    Set<String> categories = new TreeSet<>(test.getSuppressedWarnings());
    if (test.has(Trait.UNCHECKED)) {
      categories.addAll(List.of("rawtypes", "unchecked"));
    }
    List<Statement> statements = test.statements();
    for (int i = 0; i < statements.size(); i++) {
      if (statements.get(i).role == Role.RESOURCE) {
        String variable = statements.get(i).text.replaceFirst("(?s).*? ([\\w$]+) = .*", "$1");
        Pattern use = Pattern.compile("(?<![\\w$.])" + Pattern.quote(variable) + "(?![\\w$(])");
        if (statements.stream()
            .skip(i + 1L)
            .noneMatch(
                later ->
                    later.role != Role.RESOURCE
                        && use.matcher(JavaText.of(Imports.plain(later.text)).mask()).find())) {
          categories.add("try");
        }
      }
    }
    return categories;
  }

  private List<Integer> body(List<Statement> statements) {
    List<Integer> statementLines = new ArrayList<>();
    int indent = 4;
    boolean acted = false;
    for (int i = 0; i < statements.size(); i++) {
      Role role = statements.get(i).role;
      Role previous = i == 0 ? null : statements.get(i - 1).role;
      if (!acted && role != Role.ARRANGE && role != Role.RESOURCE) {
        acted = true;
        if (previous == Role.ARRANGE) {
          lines.add("");
        }
      }
      statementLines.add(lines.size() + 1);
      String code = imports.spell(statements.get(i).text);
      if (role == Role.RESOURCE) {
        boolean last = i + 1 == statements.size() || statements.get(i + 1).role != Role.RESOURCE;
        String before = previous == Role.RESOURCE ? "    " : "try (";
        lines.addAll(LineWrapper.wrap(indent, before, code, last ? ") {" : ";"));
        indent += last ? 2 : 0;
      } else {
        lines.addAll(LineWrapper.wrap(indent, "", code, ";"));
      }
    }
    statementLines.add(lines.size() + 1);
    while (indent > 4) {
      indent -= 2;
      lines.add(" ".repeat(indent) + "}");
    }
    return statementLines;
  }

  private String testAnnotation() {
    return "@" + type(annotationPackage(junit4 ? Framework.JUNIT4 : Framework.JUNIT5), "Test");
  }

  private void add(String marked) {
    lines.add(imports.spell(marked));
  }

  private static TestSource.Test movedDown(TestSource.Test test, int by) {
    return new TestSource.Test(
        test.candidate(),
        test.name(),
        test.firstLine() + by,
        test.lastLine() + by,
        test.statementLines().stream().map(line -> line + by).toList());
  }

  /** Names may be in any script, and the user's compiler may assume any encoding. */
  private static String ascii(String text) {
    return NOT_ASCII
        .matcher(text)
        .replaceAll(
            found ->
                found.group().chars().mapToObj("\\\\u%04x"::formatted).reduce("", String::concat));
  }
}
