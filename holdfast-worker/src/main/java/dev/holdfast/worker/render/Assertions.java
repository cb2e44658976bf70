package dev.holdfast.worker.render;

import dev.holdfast.runtime.State;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.scenario.FromState;
import dev.holdfast.worker.scenario.Stored;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Spells the assertion that fits an expected value, in JUnit 4 or 5. */
final class Assertions {
  private static final int LONGEST_TEXT = 800;
  private static final int LONGEST_ARRAY = 64;

  private final Syntax syntax;
  private final Comparison comparison;

  Assertions(Syntax syntax, Comparison comparison) {
    this.syntax = syntax;
    this.comparison = comparison;
  }

  String same(Expr expected, Expr actual) {
    return call("assertSame", expected.text, actual.text);
  }

  String equal(@Nullable Object expected, Expr given) {
    if (expected == null) {
      return call("assertNull", given.text);
    }
    // Beside a primitive or an array, a method's own T would fit many overloads.
    boolean isAmbiguous =
        Syntax.isInferred(given.type)
            && (Literals.typeOf(expected).isPrimitive() || expected.getClass().isArray());
    Expr actual = isAmbiguous ? syntax.cast(given, Object.class) : given;
    Expr literal = spell(expected);
    Class<?> type = literal.erasure();
    if (comparison.predicateClass != null) {
      return byPredicate(comparison.predicateClass, literal, actual);
    } else if (type == boolean.class && Types.unbox(actual.erasure()) == type) {
      return call((Boolean) expected ? "assertTrue" : "assertFalse", actual.text);
    } else if (type.isArray()) {
      Class<?> component = type.getComponentType();
      Expr array = syntax.as(actual, component.isPrimitive() ? type : Object[].class);
      return call("assertArrayEquals", literal.text, array.text + delta(component));
    } else if (!type.isPrimitive() || actual.erasure() == type) {
      return call("assertEquals", literal.text, actual.text + delta(type));
    } else if (comparison.tolerance > 0 && !delta(type).isEmpty()) {
      return call("assertEquals", literal.text, syntax.cast(actual, type).text + delta(type));
    }
    // JUnit 4 has no overload for a primitive beside an object.
    return call(
        "assertEquals",
        syntax.framework == Framework.JUNIT5
            ? literal.text
            : syntax.name(Types.box(type)) + ".valueOf(" + literal.text + ")",
        actual.text);
  }

  private Expr spell(Object expected) {
    if (expected instanceof Optional) {
      Optional<?> optional = (Optional<?>) expected;
      String call = optional.map(value -> ".of(" + spell(value).text + ")").orElse(".empty()");
      return new Expr(syntax.name(Optional.class) + call, Optional.class);
    } else if (expected instanceof Collection) {
      return collection((Collection<?>) expected);
    }
    String text = Literals.textIn(expected);
    if (text != null && !isBulky(text)) {
      String conversion =
          expected instanceof char[]
              ? ".toCharArray()"
              : ".getBytes(" + syntax.name(StandardCharsets.class) + ".UTF_8)";
      return new Expr(Literals.quote(text, '"') + conversion, expected.getClass());
    }
    return isBulky(expected) ? stored(expected) : Literals.spell(expected, syntax);
  }

  private static boolean isBulky(Object value) {
    return Literals.sizeOf(value) > (value instanceof String ? LONGEST_TEXT : LONGEST_ARRAY);
  }

  /** In a data file: unlike a hash, it shows a reader what was expected and where it differs. */
  private Expr stored(Object value) {
    Object copy = new Snapshot(live -> null, Integer.MAX_VALUE).take(value);
    Stored file =
        new Stored(Collections.singletonMap("expected", copy), State.class.getClassLoader(), false);
    Expr state = file.spell(Collections.emptyList(), syntax);
    Expr loaded =
        new FromState("expected", value.getClass()).spell(Collections.singletonList(state), syntax);
    return syntax.cast(loaded, value.getClass());
  }

  private String delta(Class<?> type) {
    boolean needed = comparison.tolerance > 0 || syntax.framework == Framework.JUNIT4;
    if (!needed || (type != double.class && type != float.class)) {
      return "";
    }
    return ", " + (type == float.class ? (float) comparison.tolerance + "f" : comparison.tolerance);
  }

  private String byPredicate(String className, Expr expected, Expr actual) {
    int dot = className.lastIndexOf('.');
    String predicate =
        Statement.type(
            className.substring(0, Math.max(dot, 0)),
            className.substring(dot + 1).replace('$', '.'));
    syntax.draft.traits.add(Trait.UNCHECKED);
    String raw = "((" + syntax.name(BiPredicate.class) + ") new " + predicate + "())";
    return call("assertTrue", raw + ".test(" + expected.text + ", " + actual.text + ")");
  }

  private Expr collection(Collection<?> elements) {
    List<Expr> literals = new ArrayList<>();
    elements.forEach(element -> literals.add(Literals.spell(element, syntax)));
    boolean isSet = elements instanceof Set;
    String text;
    if (literals.size() <= 1) {
      String factory =
          literals.isEmpty()
              ? isSet ? "emptySet" : "emptyList"
              : isSet ? "singleton" : "singletonList";
      text = syntax.name(Collections.class) + "." + factory + "(" + Expr.list(literals) + ")";
    } else {
      text = syntax.name(Arrays.class) + ".asList(" + Expr.list(literals) + ")";
      text = isSet ? "new " + syntax.name(HashSet.class) + "<>(" + text + ")" : text;
    }
    return new Expr(text, Collection.class);
  }

  private String call(String assertion, String... arguments) {
    return syntax.assertion(assertion) + "(" + String.join(", ", arguments) + ")";
  }
}
