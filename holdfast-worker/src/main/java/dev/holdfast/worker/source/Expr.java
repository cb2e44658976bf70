package dev.holdfast.worker.source;

import java.lang.reflect.Type;
import java.util.List;
import java.util.stream.Collectors;

/** A Java expression, with the type that the compiler will give it. */
public final class Expr {
  public static final Expr NULL = new Expr("null", Object.class);

  public final String text;

  /** Holds type variables where the compiler infers them from the context. */
  public final Type type;

  /** The elements of an array that is created here, so that varargs can spread them. */
  public final List<Expr> elements;

  public Expr(String text, Type type) {
    this(text, type, java.util.Collections.emptyList());
  }

  public Expr(String text, Type type, List<Expr> elements) {
    this.text = text;
    this.type = type;
    this.elements = elements;
  }

  public static String list(List<Expr> expressions) {
    return expressions.stream().map(each -> each.text).collect(Collectors.joining(", "));
  }

  public Class<?> erasure() {
    return Types.erase(type);
  }

  /** The text, safe before a dot or after a cast. */
  public String operand() {
    return (text.startsWith("(") && !text.startsWith("((")) || text.startsWith("-") || isLambda()
        ? "(" + text + ")"
        : text;
  }

  private boolean isLambda() {
    return text.contains(" -> ") && text.matches("\\w+ -> .*");
  }
}
