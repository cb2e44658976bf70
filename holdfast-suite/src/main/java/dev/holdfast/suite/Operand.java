package dev.holdfast.suite;

import org.jspecify.annotations.Nullable;

/** A value that a check computes once, and only if the check runs. */
@FunctionalInterface
public interface Operand<T extends @Nullable Object> {
  T get() throws Throwable;
}
