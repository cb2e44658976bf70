package dev.holdfast.check.accept;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import dev.holdfast.check.tell.JavaSource;
import dev.holdfast.checkworker.protocol.Sighting;
import dev.holdfast.core.layout.LineWrapper;
import dev.holdfast.worker.source.Literals;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes an expected value say something new, changing as little of how it is written as it can. */
final class ValueEdits {
  private static final String BOX = "(Boolean|Character|Byte|Short|Integer|Long|Float|Double)";
  private static final String LIST_FACTORY = "(java\\.util\\.)?((Arrays\\.)?asList|List\\.of)";
  private static final String SET_FACTORY = "(java\\.util\\.)?Set\\.of";
  private static final String OTHER_FACTORY =
      "[\\w.]*(empty(List|Set)|singleton(List)?|UUID\\.fromString|("
          + BOX
          + "|Big\\w+)\\.valueOf"
          + "|(Duration|Instant|Period|\\w*(Date|Time|Day|Month))\\.parse)";

  private static final Pattern JOIN_OF_LINES =
      Pattern.compile("(?<=\")\\h*(\\R\\h*\\+|\\+\\h*\\R)\\h*(?=\")");

  private final JavaSource source;
  private final MethodTree test;
  private final Spelling spelling;

  ValueEdits(JavaSource source, MethodTree test, Spelling spelling) {
    this.source = source;
    this.test = test;
    this.spelling = spelling;
  }

  /** A primitive may have been widened on its way to the assertion. */
  List<Edit> change(ExpressionTree old, @Nullable Object value, boolean primitive)
      throws CannotAccept {
    ExpressionTree inner = unwrap(old, value);
    if (inner != null) {
      return change(inner, value, primitive);
    } else if (!isLiteral(old, value)) {
      throw new CannotAccept("its expected value, " + source.text(old) + ", is not a literal");
    }
    List<?> elements = elementsOf(value);
    if (elements != null
        && old instanceof NewArrayTree array
        && array.getInitializers() != null
        && !(value instanceof Collection)) {
      return changeAll(
          array.getInitializers(), elements, old, !(value instanceof Sighting.Elements));
    } else if (elements != null
        && old instanceof MethodInvocationTree call
        && calls(call, value instanceof Set ? SET_FACTORY : LIST_FACTORY)
        && value instanceof Collection
        && !elements.contains(null)) {
      return changeAll(call.getArguments(), elements, old, false);
    }
    Object fitted = primitive ? narrowed(value, old) : value;
    if (old instanceof LiteralTree literal && Objects.equals(literal.getValue(), fitted)) {
      return List.of();
    }
    String was = source.text(old);
    String text = fitted instanceof String string ? laidOutLike(was, string) : spelling.of(fitted);
    return text.equals(was)
        ? List.of()
        : List.of(new Edit(source.start(old), source.end(old), text));
  }

  /**
   * A text block stays one, and a text that was joined from several lines is joined the same way.
   */
  private String laidOutLike(String was, String value) throws CannotAccept {
    if (was.startsWith("\"\"\"")) {
      return spelling.textBlock(value, marginOf(was));
    }
    Matcher join = JOIN_OF_LINES.matcher(was);
    if (!join.find()) {
      return spelling.of(value);
    }
    int column = join.group().length() - join.group().lastIndexOf('\n') - 1;
    return String.join(join.group(), LineWrapper.piecesOf(Literals.quote(value, '"'), column));
  }

  /**
   * Looks through what only dresses a literal up: a cast, boxing, a matcher, or its own variable.
   */
  private @Nullable ExpressionTree unwrap(ExpressionTree old, @Nullable Object value) {
    if (old instanceof ParenthesizedTree parentheses) {
      return parentheses.getExpression();
    } else if (old instanceof TypeCastTree cast
        && cast.getType().toString().equals("Object")
        && !(value instanceof Number)) {
      return cast.getExpression();
    } else if (old instanceof MethodInvocationTree call && call.getArguments().size() == 1) {
      boolean boxes =
          value != null
              && calls(call, BOX + "\\.valueOf")
              && calls(call, value.getClass().getSimpleName() + "\\..*");
      return boxes || calls(call, "(\\w+\\.)?eq") ? call.getArguments().get(0) : null;
    } else if (old instanceof IdentifierTree name) {
      long uses =
          source.find(IdentifierTree.class, test).stream()
              .filter(each -> each.getName().equals(name.getName()))
              .count();
      for (VariableTree variable : source.find(VariableTree.class, test)) {
        if (uses == 1 && variable.getName().equals(name.getName())) {
          return variable.getInitializer();
        }
      }
    }
    return null;
  }

  private List<Edit> changeAll(
      List<? extends ExpressionTree> olds, List<?> values, Tree whole, boolean mayBePrimitive)
      throws CannotAccept {
    List<Edit> edits = new ArrayList<>();
    int shared = Math.min(olds.size(), values.size());
    for (int i = 0; i < shared; i++) {
      edits.addAll(
          change(
              olds.get(i),
              values.get(i),
              mayBePrimitive && !whole.toString().matches("new [A-Z].*")));
    }
    int closing = source.end(whole) - 1;
    if (olds.size() > shared) {
      int from = shared == 0 ? source.start(olds.get(0)) : source.end(olds.get(shared - 1));
      edits.add(new Edit(from, shared == 0 ? closing : source.end(olds.get(olds.size() - 1)), ""));
    } else if (values.size() > shared) {
      int at = shared == 0 ? closing : source.end(olds.get(shared - 1));
      edits.add(
          new Edit(
              at,
              at,
              (shared == 0 ? "" : ", ") + spelling.list(values.subList(shared, values.size()))));
    }
    return edits;
  }

  /** Whether it is a value written out, as opposed to a computed one or a named constant. */
  boolean isLiteral(Tree tree, @Nullable Object replacement) {
    boolean amongEnums = holdsMember(replacement);
    if (tree instanceof LiteralTree) {
      return true;
    } else if (tree instanceof UnaryTree sign) {
      return sign.getExpression() instanceof LiteralTree;
    } else if (tree instanceof TypeCastTree cast) {
      return isLiteral(cast.getExpression(), replacement);
    } else if (tree instanceof ParenthesizedTree parentheses) {
      return isLiteral(parentheses.getExpression(), replacement);
    } else if (tree instanceof BinaryTree join) {
      return join.toString().contains("\"")
          && allLiteral(List.of(join.getLeftOperand(), join.getRightOperand()), replacement);
    } else if (tree instanceof NewArrayTree array) {
      return array.getInitializers() == null || allLiteral(array.getInitializers(), replacement);
    } else if (tree instanceof NewClassTree creation) {
      return creation
              .getIdentifier()
              .toString()
              .matches("[\\w.]*(BigDecimal|BigInteger|ArrayList|Set)(<.*>)?")
          && allLiteral(creation.getArguments(), replacement);
    } else if (tree instanceof MethodInvocationTree call) {
      return calls(call, LIST_FACTORY + "|" + SET_FACTORY + "|" + OTHER_FACTORY)
          && allLiteral(call.getArguments(), replacement);
    }
    String name = tree.toString();
    return (tree instanceof MemberSelectTree
            && name.matches(".*\\.class|(" + BOX + "|Big\\w+)\\.\\w+"))
        || (amongEnums && name.matches("([\\w.]+\\.)?[A-Z][A-Z_0-9]*"));
  }

  private boolean allLiteral(List<? extends Tree> trees, @Nullable Object replacement) {
    return trees.stream().allMatch(tree -> isLiteral(tree, replacement));
  }

  private static boolean holdsMember(@Nullable Object value) {
    List<?> elements = elementsOf(value);
    return elements == null
        ? value instanceof Sighting.Member
        : elements.isEmpty() || elements.stream().anyMatch(ValueEdits::holdsMember);
  }

  private static boolean calls(MethodInvocationTree call, String regex) {
    return call.getMethodSelect().toString().matches(regex);
  }

  private static @Nullable List<?> elementsOf(@Nullable Object value) {
    if (value instanceof Sighting.Elements array) {
      return array.values;
    } else if (value instanceof Collection<?> collection) {
      return new ArrayList<>(collection);
    } else if (value != null && value.getClass().isArray()) {
      return new ArrayList<>(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList());
    }
    return null;
  }

  /** JUnit 4 compares every whole number as a long, but 250 should become 275 and not 275L. */
  private static @Nullable Object narrowed(@Nullable Object value, ExpressionTree old) {
    Tree.Kind kind = (old instanceof UnaryTree sign ? sign.getExpression() : old).getKind();
    if (value instanceof Double number
        && kind == Tree.Kind.FLOAT_LITERAL
        && number.floatValue() == number) {
      return number.floatValue();
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      long whole = ((Number) value).longValue();
      if (kind == Tree.Kind.CHAR_LITERAL && (char) whole == whole) {
        return (char) whole;
      } else if (kind != Tree.Kind.LONG_LITERAL
          && (int) whole == whole
          && (value instanceof Long || kind != Tree.Kind.TYPE_CAST)) {
        return (int) whole;
      }
    }
    return value;
  }

  private static String marginOf(String textBlock) {
    return textBlock
        .lines()
        .skip(1)
        .filter(line -> !line.isBlank())
        .map(line -> line.substring(0, line.length() - line.stripLeading().length()))
        .reduce((a, b) -> a.length() <= b.length() ? a : b)
        .orElse("");
  }
}
