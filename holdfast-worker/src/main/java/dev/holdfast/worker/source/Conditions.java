package dev.holdfast.worker.source;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Collects the operands of one lambda's {@code &&} chain. */
public final class Conditions {
  /** The name of a lambda's parameter, which no variable of a test may have. */
  public static final String PARAMETER_NAME = "sent";

  private static final int MAX_SEPARATE_NULL_CHECKS = 3;

  public final Syntax syntax;
  public final String parameterName;

  private final int depth;
  private final List<String> operands = new ArrayList<>();

  public Conditions(Syntax syntax) {
    this(syntax, 1);
  }

  private Conditions(Syntax syntax, int depth) {
    this.syntax = syntax;
    this.depth = depth;
    parameterName = depth == 1 ? PARAMETER_NAME : PARAMETER_NAME + depth;
  }

  /** The static type of a member, which is erased if its owner is raw. */
  public static Type resolveMemberType(Type member, Type owner) {
    boolean isRaw =
        !(owner instanceof ParameterizedType) && Types.erase(owner).getTypeParameters().length > 0;
    return isRaw ? Types.erase(member) : Types.resolve(member, owner);
  }

  /** For a lambda inside this one. */
  public Conditions createNested() {
    return new Conditions(syntax, depth + 1);
  }

  public void add(String condition) {
    operands.add(condition);
  }

  public void addEquality(Expr actual, Expr expected) {
    if (actual.type == boolean.class) {
      add((expected.text.equals("true") ? "" : "!") + actual.text);
    } else if (expected == Expr.NULL
        || (actual.erasure().isPrimitive()
            && actual.type != double.class
            && actual.type != float.class)) {
      add(actual.text + " == " + expected.text);
    } else {
      add(syntax.name(Objects.class) + ".equals(" + actual.text + ", " + expected.text + ")");
    }
  }

  public void addNullChecks(List<Expr> values) {
    if (values.size() <= MAX_SEPARATE_NULL_CHECKS) {
      values.forEach(value -> addEquality(value, Expr.NULL));
      return;
    }
    add(
        (syntax.name(Stream.class) + ".<" + syntax.name(Object.class) + ">of(" + Expr.list(values))
            + (").allMatch(" + syntax.name(Objects.class) + "::isNull)"));
  }

  /** Requires {@code actual} to be an instance of {@code type}, and returns it as one. */
  public Expr narrow(Expr actual, Class<?> type) {
    if (type.isAssignableFrom(actual.erasure()) && syntax.access.canName(actual.erasure())) {
      add(actual.text + " != null");
      return actual;
    }
    add(actual.text + " instanceof " + syntax.name(type));
    return syntax.cast(actual, type);
  }

  @Override
  public String toString() {
    return operands.isEmpty() ? "true" : String.join(" && ", operands);
  }
}
