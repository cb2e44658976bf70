package dev.holdfast.check.accept;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import dev.holdfast.check.tell.Assertion;
import dev.holdfast.check.tell.JavaSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an asserted condition may get another result. {@code cart.isOpen()} is a result
 * of the code under test, which is asserted exactly either way. {@code total == 250} is the test's
 * own comparison, and every other total makes it false.
 */
final class Conditions {
  private static final String EQUALITY_METHOD = "equals|deepEquals|contentEquals|isEqual|isEqualTo";
  private static final String COMPARISON_METHOD =
      "(?i).*(equal|contains|match|startsWith|endsWith|same|greater|less|before|after|between"
          + "|closeTo|compare).*|(?-i:(is|has)([A-Z].*)?)";
  private static final String COMPARISON_OPERATOR =
      "(NOT_)?EQUAL_TO|(LESS|GREATER)_THAN(_EQUAL)?|INSTANCE_OF";
  private static final String PREDICATE_OF_ARGUMENT =
      "(?!.*(Equal|Same|Greater|Less|Before|After|Between|CloseTo|Than))is[A-Z]\\w*";

  /** Library methods that return a boolean which something else produced. */
  private static final String ACCESSOR_METHOD =
      "get|getAsBoolean|booleanValue|orElseThrow|join|add|addAll|offer|remove|hasNext";

  private final JavaSource source;
  private final MethodTree test;
  private final CompiledTest compiled;

  /** The two sides of {@code left == right} or {@code left.equals(right)}. */
  record Equality(ExpressionTree left, ExpressionTree right, boolean isIdentity) {}

  Conditions(JavaSource source, MethodTree test, CompiledTest compiled) {
    this.source = source;
    this.test = test;
    this.compiled = compiled;
  }

  /** The equality that is asserted if {@code condition} is expected to be {@code result}. */
  static Optional<Equality> findEquality(Tree condition, boolean result) {
    if (condition instanceof ParenthesizedTree parentheses) {
      return findEquality(parentheses.getExpression(), result);
    } else if (condition.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
      return findEquality(((UnaryTree) condition).getExpression(), !result);
    } else if (condition.getKind() == (result ? Tree.Kind.EQUAL_TO : Tree.Kind.NOT_EQUAL_TO)) {
      BinaryTree operator = (BinaryTree) condition;
      return Optional.of(new Equality(operator.getLeftOperand(), operator.getRightOperand(), true));
    } else if (result
        && condition instanceof MethodInvocationTree call
        && call.getMethodSelect() instanceof MemberSelectTree method
        && method.getIdentifier().contentEquals("equals")) {
      List<? extends ExpressionTree> arguments = call.getArguments();
      if (arguments.size() == 1) {
        return Optional.of(new Equality(method.getExpression(), arguments.get(0), false));
      } else if (arguments.size() == 2
          && method.getExpression().toString().matches("(java\\.util\\.)?Objects")) {
        return Optional.of(new Equality(arguments.get(0), arguments.get(1), false));
      }
    }
    return Optional.empty();
  }

  /** Whether asserting that {@code condition} is {@code result} admits only one value. */
  boolean isExact(Tree condition, boolean result) throws IOException {
    Tree tree = resolve(condition);
    if (tree.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
      return isExact(((UnaryTree) tree).getExpression(), !result);
    } else if (tree instanceof MethodInvocationTree call) {
      return isExactCall(call, result);
    } else if (tree instanceof MemberSelectTree field) {
      return !field.getExpression().toString().equals("this");
    }
    return (tree instanceof ArrayAccessTree && !containsComparison(tree))
        || findEquality(tree, result).isPresent();
  }

  /**
   * Whether {@code subject} only passes on the result of the test's own comparison, as {@code total
   * == 250 ? 1 : 0} does, or is an index that says "not found".
   */
  boolean hidesComparison(Tree subject, Tree expected, @Nullable Object value) throws IOException {
    Tree tree = resolve(subject);
    if (tree instanceof ConditionalExpressionTree choice) {
      return containsComparison(choice.getCondition());
    } else if (tree instanceof MethodInvocationTree call
        && Assertion.nameOf(call).matches("(lastI|i)ndexOf")) {
      return Integer.valueOf(-1).equals(value) && !compiled.callsProductionCode(call, source);
    }
    return resolve(expected).toString().matches("(?s).*\\b(true|false)\\b.*")
        && containsComparison(tree);
  }

  /** A call of the code under test is not searched: its result is its own. */
  private boolean containsComparison(Tree expression) throws IOException {
    Tree tree = resolve(expression);
    List<Tree> operands = new ArrayList<>();
    if (tree.getKind().name().matches(COMPARISON_OPERATOR)) {
      return true;
    } else if (tree instanceof MethodInvocationTree call
        && !compiled.callsProductionCode(call, source)) {
      if (Assertion.nameOf(call).matches(COMPARISON_METHOD)) {
        return true;
      }
      operands.addAll(call.getArguments());
      if (call.getMethodSelect() instanceof MemberSelectTree method) {
        operands.add(method.getExpression());
      }
    } else if (tree instanceof BinaryTree operator) {
      operands.addAll(List.of(operator.getLeftOperand(), operator.getRightOperand()));
    } else if (tree instanceof UnaryTree operator) {
      operands.add(operator.getExpression());
    } else if (tree instanceof ArrayAccessTree access) {
      operands.add(access.getExpression());
    } else if (tree instanceof NewArrayTree array && array.getInitializers() != null) {
      operands.addAll(array.getInitializers());
    } else if (tree instanceof LambdaExpressionTree lambda) {
      operands.add(lambda.getBody());
    }
    for (Tree operand : operands) {
      if (containsComparison(operand)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is the result of {@code compareTo} or the like, where only zero is one value. */
  boolean isOrdering(Tree subject) {
    Tree tree = resolve(subject);
    return source.find(MethodInvocationTree.class, tree).stream()
        .anyMatch(call -> Assertion.nameOf(call).matches("compare(To\\w*|Unsigned)?"));
  }

  private boolean isExactCall(MethodInvocationTree call, boolean result) throws IOException {
    String name = Assertion.nameOf(call);
    if (name.matches(EQUALITY_METHOD)) {
      return result;
    } else if (compiled.callsProductionCode(call, source)) {
      return call.getArguments().isEmpty()
          || !name.matches(COMPARISON_METHOD)
          || name.matches(PREDICATE_OF_ARGUMENT);
    }
    return call.getMethodSelect() instanceof MemberSelectTree
        && ((name.matches(ACCESSOR_METHOD) && !containsComparison(call))
            || name.equals(result ? "isEmpty" : "isPresent"));
  }

  /** Looks through parentheses, casts, and local variables that are assigned once. */
  Tree resolve(Tree tree) {
    if (tree instanceof ParenthesizedTree parentheses) {
      return resolve(parentheses.getExpression());
    } else if (tree instanceof TypeCastTree cast) {
      return resolve(cast.getExpression());
    } else if (tree instanceof IdentifierTree name && !isReassigned(name)) {
      List<VariableTree> declarations =
          source.find(VariableTree.class, test).stream()
              .filter(variable -> variable.getName().equals(name.getName()))
              .toList();
      if (declarations.size() == 1
          && declarations.get(0).getInitializer() != null
          && source.end(declarations.get(0)) <= source.start(name)) {
        return resolve(declarations.get(0).getInitializer());
      }
    }
    return tree;
  }

  private boolean isReassigned(IdentifierTree name) {
    return source.find(ExpressionTree.class, test).stream()
        .filter(each -> each.getKind().name().endsWith("ASSIGNMENT"))
        .anyMatch(assignment -> assignment.toString().startsWith(name + " "));
  }
}
