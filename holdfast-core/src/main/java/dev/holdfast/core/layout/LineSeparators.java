package dev.holdfast.core.layout;

import dev.holdfast.core.select.Candidate;
import dev.holdfast.worker.protocol.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a test that fails under another line separator so that it passes under both. */
public final class LineSeparators {
  private static final String SEPARATOR =
      Statement.type("java.lang", "System") + ".lineSeparator()";
  private static final String TO_NEWLINE = ".replace(" + SEPARATOR + ", \"\\n\")";
  private static final String TO_SEPARATOR = ".replace(\"\\n\", " + SEPARATOR + ")";

  private static final Pattern LITERAL = Pattern.compile("\"_*\"");
  private static final Pattern NEWLINE_ESCAPE = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*\\\\n");
  private static final Pattern EQUALITY =
      Pattern.compile("[^(]*#assert(Array)?Equals" + Statement.MARK_END + "\\(");
  private static final Pattern STORED_TEXT =
      Pattern.compile("\\(.java\\.lang/String.\\) .dev\\.holdfast\\.runtime/State.*");

  /** The Console's texts, and the Disk's, have their line ends converted already. */
  private static final Pattern CONSOLE_TEXT = Pattern.compile("console\\d*\\.(out|err)\\(\\)");

  private static final Pattern DISK_TEXT = Pattern.compile("disk\\d*\\.read\\(\"_*\"\\)");

  private LineSeparators() {}

  /** Code without white space, less the conversions that this class adds. */
  public static String removeConversions(String code) {
    return code.replace(Imports.plain(TO_NEWLINE).replace(" ", ""), "")
        .replace(Imports.plain(TO_SEPARATOR).replace(" ", ""), "");
  }

  /**
   * Converts the texts that the failed statement and the later ones expect. If that statement
   * expects no line end, the inputs are converted instead. Empty if there is nothing to convert.
   */
  public static Optional<Candidate> convertTexts(Candidate test, int failedIndex) {
    if (failedIndex < 0 || test.text().contains(SEPARATOR)) {
      return Optional.empty();
    }
    List<Statement> statements = new ArrayList<>(test.statements());
    String failedText = statements.get(failedIndex).text;
    boolean expectsLineEnd = !convertAssertion(failedText).equals(failedText);
    for (int i = 0; i < statements.size(); i++) {
      Statement statement = statements.get(i);
      if (expectsLineEnd && i >= failedIndex) {
        statements.set(i, new Statement(statement.role, convertAssertion(statement.text)));
      } else if (!expectsLineEnd && i <= failedIndex && statement.role != Statement.Role.CHECK) {
        statements.set(i, new Statement(statement.role, convertLiterals(statement.text)));
      }
    }
    return Optional.of(test.withStatements(statements))
        .filter(converted -> !converted.text().equals(test.text()));
  }

  /** For an actual value whose static type is not String: converts the expected text instead. */
  public static Optional<Candidate> convertExpectedText(Candidate test, int failedIndex) {
    if (failedIndex < 0 || !test.statements().get(failedIndex).text.endsWith(TO_NEWLINE + ")")) {
      return Optional.empty();
    }
    List<Statement> statements = new ArrayList<>(test.statements());
    Statement failed = statements.get(failedIndex);
    statements.set(
        failedIndex,
        new Statement(failed.role, convertEquality(failed.text.replace(TO_NEWLINE, ""), false)));
    return Optional.of(test.withStatements(statements));
  }

  private static String convertAssertion(String statement) {
    if (statement.startsWith(Statement.staticImport("org.mockito.Mockito", "verify"))) {
      return convertLiterals(statement);
    }
    return convertEquality(statement, true);
  }

  /**
   * Converting the actual text is preferred: it also holds for a text with line ends of both kinds.
   */
  private static String convertEquality(String statement, boolean mayConvertActual) {
    Matcher call = EQUALITY.matcher(statement);
    List<JavaText> arguments =
        call.lookingAt()
            ? JavaText.of(statement).slice(call.end(), statement.length() - 1).split(",")
            : List.of();
    if (arguments.size() != 2 || CONSOLE_TEXT.matcher(arguments.get(1).mask()).matches()) {
      return statement;
    }
    String expected = arguments.get(0).text();
    String actual = arguments.get(1).text();
    boolean isText =
        STORED_TEXT.matcher(expected).matches()
            || (LITERAL.matcher(arguments.get(0).mask()).matches()
                && NEWLINE_ESCAPE.matcher(expected).find());
    if (!isText || !mayConvertActual || actual.startsWith("(")) {
      return call.group() + convertLiterals(expected) + ", " + actual + ")";
    }
    expected = withNewlines(expected);
    return call.group()
        + expected
        + (expected.contains("\\r\\n") ? TO_NEWLINE : "")
        + ", "
        + actual
        + (DISK_TEXT.matcher(arguments.get(1).mask()).matches() ? "" : TO_NEWLINE)
        + ")";
  }

  private static String convertLiterals(String code) {
    StringBuilder converted = new StringBuilder();
    int end = 0;
    for (Matcher match = LITERAL.matcher(JavaText.of(code).mask());
        match.find();
        end = match.end()) {
      String literal = withNewlines(code.substring(match.start(), match.end()));
      boolean hasOnlyNewlines =
          NEWLINE_ESCAPE.matcher(literal).find() && !literal.contains("\\r\\n");
      converted
          .append(code, end, match.start())
          .append(literal)
          .append(hasOnlyNewlines ? TO_SEPARATOR : "");
    }
    return converted + code.substring(end);
  }

  /** A literal that was observed on Windows, as it would be elsewhere. */
  private static String withNewlines(String literal) {
    return System.lineSeparator().equals("\r\n") ? literal.replace("\\r\\n", "\\n") : literal;
  }
}
