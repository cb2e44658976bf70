package dev.holdfast.core.write;

import dev.holdfast.core.layout.JavaText;
import dev.holdfast.core.layout.LineSeparators;
import dev.holdfast.core.layout.TestClassText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement of a test, without what layout and imports decide.
 *
 * @param action what it evaluates
 * @param expected what it says of the outcome; empty if only that nothing is thrown
 */
record Step(String action, String expected) {
  private static final String THROWS = "throws ";
  private static final Pattern ASSERTION =
      Pattern.compile("assert(Equals|ArrayEquals|Same|True|False|Null|Throws|ThrowsExactly)\\(");
  private static final Pattern TRY = Pattern.compile("try\\s*\\(");

  /** White space, a package before a type, or the joint between two parts of one literal. */
  private static final Pattern NOISE =
      Pattern.compile("\"\\s*\\+\\s*\"|\\s+|(?<![\\w$.])(?:[a-z]\\w*\\.)++(?=[A-Z])");

  /** The steps of a method's body. */
  static List<Step> in(JavaText block) {
    List<Step> steps = new ArrayList<>();
    for (JavaText statement : block.split(";")) {
      if (TRY.matcher(statement.mask()).lookingAt()) {
        int open = statement.mask().indexOf('(');
        int close = statement.closing(open);
        steps.addAll(in(statement.slice(open + 1, close)));
        int body = statement.mask().indexOf('{', close);
        if (body > 0) {
          steps.addAll(in(statement.slice(body + 1, statement.closing(body))));
        }
      } else if (statement.length() > 0 && !statement.text().endsWith(TestClassText.RULE_FOLDER)) {
        steps.add(of(statement));
      }
    }
    return steps;
  }

  private static Step of(JavaText statement) {
    List<JavaText> sides = statement.split(" =");
    boolean declares = sides.size() == 2 && sides.get(0).mask().matches("(?s)[^(]*[^,]\\s\\w+");
    JavaText code = declares ? sides.get(1) : statement;
    Matcher assertion = ASSERTION.matcher(code.mask());
    if (!assertion.lookingAt()) {
      return new Step(normal(code), "");
    }
    List<JavaText> arguments =
        code.slice(assertion.end(), code.closing(assertion.end() - 1)).split(",");
    String kind = assertion.group(1);
    if (arguments.size() == 1 || kind.matches("True|False|Null")) {
      return new Step(normal(arguments.get(0)), kind.toLowerCase(Locale.ROOT));
    }
    String expected = normal(arguments.get(0));
    return kind.startsWith("Throws")
        ? new Step(normal(arguments.get(1)).replaceFirst("^\\(\\)->", ""), THROWS + expected)
        : new Step(normal(arguments.get(1)), expected);
  }

  /** Whether both cannot be true of the same action. */
  boolean contradicts(Step other) {
    if (expected.isEmpty() || other.expected.isEmpty()) {
      return (expected + other.expected).startsWith(THROWS);
    }
    return !expected.equals(other.expected);
  }

  String describeOutcome() {
    return expected.isEmpty() ? "no exception" : expected;
  }

  static String normal(JavaText code) {
    StringBuilder text = new StringBuilder();
    int from = 0;
    for (Matcher noise = NOISE.matcher(code.mask()); noise.find(); from = noise.end()) {
      text.append(code.text(), from, noise.start());
    }
    return LineSeparators.removeConversions(
        text.append(code.text(), from, code.length()).toString());
  }
}
