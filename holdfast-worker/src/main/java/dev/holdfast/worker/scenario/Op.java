package dev.holdfast.worker.scenario;

import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a step does. It runs and is spelled in one place, so that the two cannot drift apart. */
public abstract class Op {
  /** How freely a step may be moved when the test is written. */
  public enum Nature {
    /** Its text may be repeated wherever the value is used. */
    CONSTANT,
    /** It only makes a new object from its inputs, so it may happen later. */
    INERT,
    ACTIVE,
    /** Its value is closed after the test. */
    RESOURCE
  }

  /** The static type of the value, or {@code void.class}. */
  public abstract Type type();

  /** The type that an input must have. */
  public Type inputType(int index) {
    return Object.class;
  }

  /** Whether an input of this static type needs no cast. */
  public boolean accepts(int index, Class<?> staticType) {
    return Types.converts(staticType, Types.erase(inputType(index)));
  }

  public Nature nature() {
    return Nature.ACTIVE;
  }

  /** Whether its text takes its type from a declaration, as a lambda's does. */
  public boolean needsVariable() {
    return false;
  }

  /** Throws whatever the program throws. */
  public abstract @Nullable Object apply(@Nullable Object[] inputs, Run run) throws Throwable;

  public abstract Expr spell(List<Expr> inputs, Syntax syntax);
}
