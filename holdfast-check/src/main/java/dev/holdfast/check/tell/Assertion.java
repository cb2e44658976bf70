package dev.holdfast.check.tell;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.holdfast.checkworker.protocol.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An assertion in a test's source.
 *
 * @param call the call of {@code assertEquals}, {@code assertThat}, {@code verify} or the like
 * @param chained the call made on its result, as in {@code verify(mock).send(1)}
 * @param first the index of its first argument that is not JUnit 4's message
 */
public record Assertion(
    MethodInvocationTree call, @Nullable MethodInvocationTree chained, int first) {
  /** The assertions that span a line, innermost first. */
  public static List<Assertion> at(int line, JavaSource source, Failure failure) {
    boolean messageFirst =
        Arrays.stream(failure.chain.get(0).frames)
            .anyMatch(
                frame -> frame.getClassName().matches("(org\\.junit|junit\\.framework)\\.Assert"));
    List<MethodInvocationTree> calls = source.find(MethodInvocationTree.class, source.root());
    return calls.stream()
        .filter(
            call ->
                nameOf(call).matches("assert[A-Z]\\w*|verify") && !call.getArguments().isEmpty())
        .map(
            call ->
                new Assertion(
                    call, callOn(call, calls), messageFirst && startsWithMessage(call) ? 1 : 0))
        .filter(assertion -> source.spans(assertion.whole(), line))
        .toList();
  }

  private static @Nullable MethodInvocationTree callOn(
      Tree receiver, List<MethodInvocationTree> calls) {
    return calls.stream()
        .filter(
            call ->
                call.getMethodSelect() instanceof MemberSelectTree select
                    && select.getExpression() == receiver)
        .findFirst()
        .orElse(null);
  }

  /** Three arguments are a message and two values, or two numbers and a tolerance. */
  private static boolean startsWithMessage(MethodInvocationTree call) {
    List<? extends ExpressionTree> arguments = call.getArguments();
    int values = takesTwoValues(nameOf(call)) ? 2 : 1;
    if (arguments.size() == 3 && nameOf(call).endsWith("Equals")) {
      return arguments.get(0).toString().contains("\"")
          && !arguments.get(2).getKind().name().matches("(DOUBLE|FLOAT)_LITERAL");
    }
    return arguments.size() > values;
  }

  private static boolean takesTwoValues(String name) {
    return name.matches("assert(\\w*Equals|Same|NotSame|Throws|ThrowsExactly)");
  }

  public static String nameOf(MethodInvocationTree call) {
    return call.getMethodSelect() instanceof MemberSelectTree select
        ? select.getIdentifier().toString()
        : call.getMethodSelect().toString();
  }

  public String name() {
    return nameOf(call);
  }

  public Tree whole() {
    return chained == null ? call : chained;
  }

  /** The argument that holds the expected value, or the expected exception's class. */
  public Optional<ExpressionTree> expected() {
    if (name().equals("assertThat") && chained != null && nameOf(chained).equals("isEqualTo")) {
      return argument(chained, 0);
    }
    return takesTwoValues(name()) ? argument(call, first) : Optional.empty();
  }

  /** The code whose behaviour is asserted. */
  public Tree subject() {
    if (name().equals("verify")) {
      return whole();
    }
    Tree subject = argument(call, takesTwoValues(name()) ? first + 1 : first).orElse(call);
    return subject instanceof LambdaExpressionTree lambda ? lambda.getBody() : subject;
  }

  private static Optional<ExpressionTree> argument(MethodInvocationTree call, int index) {
    return index < call.getArguments().size()
        ? Optional.of(call.getArguments().get(index))
        : Optional.empty();
  }
}
