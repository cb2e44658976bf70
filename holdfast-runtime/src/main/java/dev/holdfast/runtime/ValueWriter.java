package dev.holdfast.runtime;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says how tests should write the values of a type. List implementations in {@code
 * META-INF/services/dev.holdfast.runtime.ValueWriter} on the program's class path. They run while
 * tests are being written, never in the recorded program.
 *
 * @param <T> the type that this writer knows
 */
public interface ValueWriter<T> {
  /** The type that this writer is asked about, with its subtypes. */
  Class<T> type();

  /** The call that makes an equal value, or null to leave this one to Holdfast. */
  @Nullable Expression write(T value);

  /** A call of a constructor or static factory. Holdfast writes its arguments in turn. */
  final class Expression {
    public final Class<?> owner;
    public final String name;
    public final List<@Nullable Object> arguments;

    private Expression(Class<?> owner, String name, @Nullable Object[] arguments) {
      this.owner = owner;
      this.name = name;
      this.arguments = Arrays.asList(arguments);
    }

    public static Expression constructor(Class<?> type, @Nullable Object... arguments) {
      return new Expression(type, "<init>", arguments);
    }

    public static Expression factory(Class<?> owner, String method, @Nullable Object... arguments) {
      return new Expression(owner, method, arguments);
    }
  }
}
