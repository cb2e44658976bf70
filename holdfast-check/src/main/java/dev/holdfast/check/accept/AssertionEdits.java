package dev.holdfast.check.accept;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.holdfast.check.run.AssertionProbes;
import dev.holdfast.check.tell.Assertion;
import dev.holdfast.check.tell.JavaSource;
import dev.holdfast.checkworker.protocol.Failure;
import dev.holdfast.checkworker.protocol.Sighting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the edits that make one failed assertion expect what it got. */
final class AssertionEdits {
  private static final Pattern CALL_COUNT = Pattern.compile("But was (\\d+) time");
  private static final String UPPER_BOUND_MODE = "(?s).*\\b(never\\(|atMost|times\\(0\\)).*";
  private static final String TEST_INFRASTRUCTURE_ERROR =
      "java\\.lang\\.LinkageError|(org\\.(mockito|opentest4j|junit)|junit\\.framework|dev\\.holdfast)\\..*";

  private final JavaSource source;
  private final MethodTree test;
  private final Assertion assertion;
  private final Failure failure;
  private final Spelling spelling;
  private final ValueEdits values;
  private final CompiledTest compiled;
  private final Conditions conditions;
  private final SecretGuard secrets;

  AssertionEdits(
      JavaSource source,
      MethodTree test,
      Assertion assertion,
      Failure failure,
      Spelling spelling,
      CompiledTest compiled,
      SecretGuard secrets) {
    this.compiled = compiled;
    this.secrets = secrets;
    conditions = new Conditions(source, test, compiled);
    this.source = source;
    this.test = test;
    this.assertion = assertion;
    this.failure = failure;
    this.spelling = spelling;
    values = new ValueEdits(source, test, spelling);
  }

  /** The assertion that failed at this line of the source. */
  static Assertion locate(JavaSource source, int line, Failure failure) throws CannotAccept {
    List<Assertion> candidates = Assertion.at(line, source, failure);
    boolean aboutThrowing =
        failure.chain.get(0).frames[0].getClassName().contains("Assert")
            && failure
                .chain
                .get(0)
                .message
                .matches("(?is).*(unexpected exception type|nothing was thrown).*");
    Sighting seen = failure.sighting;
    List<Assertion> fitting =
        candidates.stream()
            .filter(
                each ->
                    aboutThrowing
                        ? each.name().startsWith("assertThrows")
                        : AssertionProbes.NAMES.contains(each.name()))
            .filter(
                each -> aboutThrowing || (seen != null && source.spans(each.whole(), seen.line)))
            .toList();
    int index = aboutThrowing || seen == null || fitting.size() == 1 ? 0 : seen.ordinal;
    if (index >= fitting.size()) {
      throw new CannotAccept("line " + line + " has no expected value to rewrite");
    }
    return fitting.get(index);
  }

  List<Edit> edits() throws CannotAccept, IOException {
    if (assertion.name().startsWith("assertThrows")) {
      return forThrows();
    }
    Sighting seen = Objects.requireNonNull(failure.sighting);
    int subject = source.start(assertion.subject());
    return switch (assertion.name()) {
      case "assertTrue" -> forCondition(true);
      case "assertFalse" -> forCondition(false);
      case "assertNotNull" -> List.of(rename("assertNull"));
      case "assertNull" -> {
        secrets.requireNoSecret(findSubjectName(), seen.value);
        boolean isArray =
            seen.value instanceof Sighting.Elements
                || (seen.value != null && seen.value.getClass().isArray());
        yield List.of(
            rename(isArray ? "assertArrayEquals" : "assertEquals"),
            new Edit(subject, subject, spelling.of(seen.value) + ", "));
      }
      case "verify" -> forVerify(seen.value);
      default -> {
        ExpressionTree expected = expected();
        secrets.requireNoSecret(findSubjectName(), seen.value);
        if (seen.value instanceof Boolean result) {
          requireExact(result);
        } else if (seen.value instanceof Integer order
            && order != 0
            && conditions.isOrdering(assertion.subject())) {
          throw createWeakeningRefusal(order);
        } else if (conditions.hidesComparison(assertion.subject(), expected, seen.value)) {
          throw createWeakeningRefusal("another value");
        }
        if (seen.value == null
            && !assertion.name().equals("assertThat")
            && values.isLiteral(expected, List.of())) {
          yield List.of(rename("assertNull"), new Edit(source.start(expected), subject, ""));
        }
        yield values.change(expected, seen.value, seen.primitive);
      }
    };
  }

  /** An equality with a literal becomes assertEquals, whose next failure shows the new value. */
  private List<Edit> forCondition(boolean expectedResult) throws CannotAccept, IOException {
    Conditions.Equality equality =
        Conditions.findEquality(assertion.subject(), expectedResult).orElse(null);
    if (equality != null) {
      boolean isRightLiteral = values.isLiteral(equality.right(), List.of());
      ExpressionTree literal = isRightLiteral ? equality.right() : equality.left();
      ExpressionTree actual = isRightLiteral ? equality.left() : equality.right();
      // assertEquals would accept an equal object where == does not.
      boolean comparesReferences =
          equality.isIdentity() && source.text(literal).matches("(?s)\".*|.*\\w\\s*[(\\[].*");
      if (values.isLiteral(literal, List.of()) && !comparesReferences) {
        return List.of(
            rename("assertEquals"),
            replace(assertion.subject(), source.text(literal) + ", " + source.text(actual)));
      }
    }
    requireExact(!expectedResult);
    return List.of(rename(expectedResult ? "assertFalse" : "assertTrue"));
  }

  private void requireExact(boolean result) throws CannotAccept, IOException {
    if (!conditions.isExact(assertion.subject(), result)) {
      throw createWeakeningRefusal(result);
    }
  }

  private CannotAccept createWeakeningRefusal(Object result) {
    return new CannotAccept(
        "expecting %s from %s would weaken the test, since many values give that result"
            .formatted(result, assertion.subject()));
  }

  /** As in {@code user.getPassword()}, {@code user.password} or {@code map.get("password")}. */
  private @Nullable String findSubjectName() {
    Tree subject = conditions.resolve(assertion.subject());
    if (subject instanceof MethodInvocationTree call) {
      return call.getArguments().size() == 1
              && Assertion.nameOf(call).matches("get(env|Property|Header|Attribute|String)?")
              && call.getArguments().get(0) instanceof LiteralTree key
          ? String.valueOf(key.getValue())
          : Assertion.nameOf(call);
    }
    return subject instanceof MemberSelectTree field ? field.getIdentifier().toString() : null;
  }

  private ExpressionTree expected() throws CannotAccept {
    return assertion
        .expected()
        .orElseThrow(() -> new CannotAccept("its assertion has no expected value to rewrite"));
  }

  private List<Edit> forThrows() throws CannotAccept, IOException {
    if (failure.chain.size() < 2 || !(expected() instanceof MemberSelectTree literal)) {
      throw new CannotAccept("the call no longer throws");
    }
    String thrown = failure.chain.get(1).type;
    List<String> hierarchy = compiled.findClassHierarchy(thrown);
    if (hierarchy.stream().anyMatch(name -> name.matches(TEST_INFRASTRUCTURE_ERROR))) {
      throw new CannotAccept(
          "it now throws " + thrown + ", which is an error in the test or its class path");
    }
    String type = spelling.type(thrown.replace('$', '.'));
    List<Edit> edits = new ArrayList<>(List.of(replace(literal.getExpression(), type)));
    if (assertion.name().equals("assertThrows") && isBroaderThanExpected(thrown, literal)) {
      if (!failure.chain.get(0).frames[0].getClassName().startsWith("org.junit.jupiter.")) {
        throw new CannotAccept(
            "expecting "
                + thrown
                + " would weaken the test, since assertThrows accepts its subclasses");
      }
      edits.add(rename("assertThrowsExactly"));
    }
    for (VariableTree variable : source.find(VariableTree.class, test)) {
      if (variable.getInitializer() == assertion.call()
          && String.valueOf(variable.getType()).equals(literal.getExpression().toString())) {
        edits.add(replace(variable.getType(), type));
      }
    }
    return edits;
  }

  private boolean isBroaderThanExpected(String thrown, MemberSelectTree classLiteral)
      throws IOException {
    return thrown.matches("java\\.lang\\.(Throwable|Error|Exception|RuntimeException)")
        || compiled.findSupertypesOfLiteral(classLiteral).contains(thrown);
  }

  private List<Edit> forVerify(@Nullable Object received) throws CannotAccept {
    MethodInvocationTree wanted = assertion.chained();
    Matcher count = CALL_COUNT.matcher(failure.chain.get(0).message);
    if (count.find() && !count.group(1).equals("0")) {
      return forCount(count.group(1));
    }
    List<? extends ExpressionTree> arguments = assertion.call().getArguments();
    if (arguments.size() > 1 && arguments.get(1).toString().matches(UPPER_BOUND_MODE)) {
      throw new CannotAccept("the mock gets a call that the test forbids");
    }
    if (wanted != null && received instanceof List<?> calls) {
      for (Object each : calls) {
        if (each instanceof Sighting.Received call
            && call.method.equals(Assertion.nameOf(wanted))
            && call.arguments.size() == wanted.getArguments().size()) {
          List<Edit> edits = forArguments(wanted, call.arguments);
          if (!duplicatesOtherVerification(edits)) {
            return edits;
          }
        }
      }
    }
    throw new CannotAccept("the mock no longer gets that call");
  }

  /** Two verifications of one call would hide that another call is gone. */
  private boolean duplicatesOtherVerification(List<Edit> edits) {
    Tree statement = assertion.whole();
    String edited = Edit.apply(source.text(), edits);
    int editedEnd = source.end(statement) + edited.length() - source.text().length();
    String verification =
        edited.substring(source.start(statement), editedEnd).replaceAll("\\s", "");
    return !edits.isEmpty()
        && source.find(MethodInvocationTree.class, test).stream()
            .anyMatch(other -> source.text(other).replaceAll("\\s", "").equals(verification));
  }

  private List<Edit> forArguments(MethodInvocationTree call, List<@Nullable Object> actuals)
      throws CannotAccept {
    List<? extends ExpressionTree> olds = call.getArguments();
    List<Edit> edits = new ArrayList<>();
    for (int i = 0; i < olds.size(); i++) {
      ExpressionTree old = olds.get(i);
      // Objects and matchers stay. If the difference lies in one, the rerun will say so.
      if (values.isLiteral(old, actuals.get(i))
          || old.toString().matches("(\\w+\\.)?eq\\([-\"'\\d].*")) {
        boolean isSetter = olds.size() == 1 && Assertion.nameOf(call).startsWith("set");
        String key = i == 1 && actuals.get(0) instanceof String first ? first : null;
        secrets.requireNoSecret(isSetter ? Assertion.nameOf(call) : key, actuals.get(i));
        edits.addAll(values.change(old, actuals.get(i), false));
      }
    }
    return edits;
  }

  private List<Edit> forCount(String count) throws CannotAccept {
    List<? extends ExpressionTree> arguments = assertion.call().getArguments();
    if (arguments.size() == 1) {
      int at = source.end(arguments.get(0));
      spelling.imports.add("static org.mockito.Mockito.times");
      return List.of(new Edit(at, at, ", times(" + count + ")"));
    } else if (arguments.get(1) instanceof MethodInvocationTree mode
        && Assertion.nameOf(mode).equals("times")) {
      return values.change(mode.getArguments().get(0), Integer.valueOf(count), true);
    }
    throw new CannotAccept("its expected number of calls is not a literal");
  }

  /** Takes the new name from wherever the old one was imported. */
  private Edit rename(String name) {
    ExpressionTree select = assertion.call().getMethodSelect();
    if (select instanceof IdentifierTree) {
      source.root().getImports().stream()
          .map(Imports::nameOf)
          .filter(each -> each.endsWith("." + assertion.name()))
          .forEach(
              each -> spelling.imports.add(each.substring(0, each.lastIndexOf('.') + 1) + name));
    }
    return new Edit(source.end(select) - assertion.name().length(), source.end(select), name);
  }

  private Edit replace(Tree tree, String text) {
    return new Edit(source.start(tree), source.end(tree), text);
  }
}
