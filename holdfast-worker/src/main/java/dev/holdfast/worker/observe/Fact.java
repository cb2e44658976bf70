package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;

/** A check that holds after the act, and the state that it looks at. */
final class Fact {
  final ValueCheck check;

  /** The places that its query read, or a token for a value with no watched fields. */
  final Set<Object> sees;

  /** How many accessors its query goes through. */
  final int depth;

  Fact(ValueCheck check, Set<Object> sees, int depth) {
    this.check = check;
    this.sees = sees;
    this.depth = depth;
  }

  /** Whether both give the size of one collection, through two of its views. */
  boolean repeats(Fact other) {
    return isSize()
        && other.isSize()
        && Objects.equals(check.expected, other.check.expected)
        && !Collections.disjoint(sees, other.sees);
  }

  private boolean isSize() {
    Op op = check.query instanceof Query.Applied ? ((Query.Applied) check.query).op : null;
    return op instanceof Invoke && ((Invoke) op).target.getName().equals("size");
  }

  /** Zero, false, null or empty: what broken code is most likely to give as well. */
  boolean isBlank() {
    Object value = check.expected;
    return value == null
        || value.equals("")
        || value.equals(Types.zero(Types.unbox(value.getClass())))
        || (value instanceof Collection && ((Collection<?>) value).isEmpty());
  }

  /**
   * From 1 for a plain getter of the subject down: how well it reads, and how likely it is to last.
   */
  double plainness() {
    Object value = check.expected;
    int size = Literals.sizeOf(value) / (value instanceof String ? 5 : 1);
    // A yes or no about a number or a text leaves most of it unsaid.
    boolean isCoarse = value instanceof Boolean && sees.stream().noneMatch(Fact::isFlag);
    return (isCoarse ? 0.7 : 1)
        * plainness(check.query)
        * Math.pow(0.8, depth)
        / Math.max(1, Math.log10(size) / 1.2);
  }

  private static boolean isFlag(Object token) {
    Field field = token instanceof Watch.Place ? ((Watch.Place) token).field : null;
    return field != null && field.getType() == boolean.class;
  }

  private static double plainness(Query query) {
    if (!(query instanceof Query.Applied) || ((Query.Applied) query).inputs.isEmpty()) {
      return 1;
    }
    Op op = ((Query.Applied) query).op;
    double own = 1;
    if (op instanceof FieldOp) {
      own = Modifier.isPublic(((FieldOp) op).field.getModifiers()) ? 1 : 0.8;
    } else if (op instanceof Invoke) {
      String name = ((Invoke) op).target.getName();
      own =
          name.equals("toString") || name.equals("getClass")
              ? 0.9
              : Accessors.isGetter(op) ? 1 : 0.85;
    }
    own *= op instanceof Invoke && Types.isJdk(((Invoke) op).owner) ? 0.9 : 1;
    return own * plainness(((Query.Applied) query).inputs.get(0));
  }
}
