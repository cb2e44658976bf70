package dev.holdfast.worker.observe;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.trace.ProgramLoader;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds expressions for immutable arguments whose {@code equals} compares all their content. */
final class EqualValues {
  private static final int MAX_DEPTH = 3;

  private EqualValues() {}

  /** The renderer of an expression that equals {@code value}, or null if there is none. */
  static @Nullable Function<Syntax, Expr> find(@Nullable Object value, Access access) {
    return find(value, access, 0);
  }

  private static @Nullable Function<Syntax, Expr> find(
      @Nullable Object value, Access access, int depth) {
    if (value == null || Literals.canSpell(value, access)) {
      // A float or double may need a tolerance, which equals does not have.
      return value instanceof Double || value instanceof Float
          ? null
          : syntax -> Literals.spell(value, syntax);
    }
    Class<?> type = value.getClass();
    Invoke constructor =
        depth < MAX_DEPTH && isValueClass(type) ? findConstructor(value, access) : null;
    if (constructor == null) {
      return null;
    }
    List<Function<Syntax, Expr>> arguments = new ArrayList<>();
    for (Field field : Fields.of(type)) {
      Function<Syntax, Expr> argument = find(Fields.get(field, value), access, depth + 1);
      if (argument == null) {
        return null;
      }
      arguments.add(argument);
    }
    return syntax ->
        constructor.spell(
            arguments.stream().map(argument -> argument.apply(syntax)).collect(Collectors.toList()),
            syntax);
  }

  private static boolean isValueClass(Class<?> type) {
    Method equals =
        ProgramLoader.loaded(type) ? Members.declared(type, "equals", Object.class) : null;
    if (equals == null || type.getTypeParameters().length > 0) {
      return false;
    }
    // The equals that javac generates for a record is final, and reads no field itself.
    Set<String> comparedFields = FieldReads.findReadBy(equals);
    boolean isGenerated =
        dev.holdfast.runtime.state.Types.isRecord(type)
            && Modifier.isFinal(equals.getModifiers())
            && comparedFields.isEmpty();
    return isGenerated
        || Fields.of(type).stream()
            .allMatch(
                field ->
                    Modifier.isFinal(field.getModifiers())
                        && comparedFields.contains(field.getName()));
  }

  /** The constructor that takes the values of the fields in order and stores them unchanged. */
  private static @Nullable Invoke findConstructor(Object value, Access access) {
    List<Field> fields = Fields.of(value.getClass());
    Object[] values = fields.stream().map(field -> Fields.get(field, value)).toArray();
    try {
      Constructor<?> declared =
          value
              .getClass()
              .getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
      Invoke constructor = Invoke.find(declared, value.getClass(), access);
      return constructor != null && value.equals(constructor.call(values)) ? constructor : null;
    } catch (Throwable absentOrRejectsValues) {
      return null;
    }
  }
}
