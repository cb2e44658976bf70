package dev.holdfast.explore.diff;

import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;

/** Creates the answer that most likely sends a condition on it the other way. */
final class InvertedAnswers {
  private static final int LARGE_NUMBER = 100;

  private InvertedAnswers() {}

  static @Nullable Object invert(@Nullable Object answer, java.lang.reflect.Type type) {
    if (answer == null) {
      return createValue(Types.erase(type));
    } else if (answer instanceof Boolean) {
      return !(Boolean) answer;
    } else if (answer instanceof Number && Literals.isPlain(answer)) {
      return Literals.convert(
          ((Number) answer).doubleValue() > 0 ? 0 : LARGE_NUMBER, Types.unbox(answer.getClass()));
    } else if (answer instanceof Optional) {
      return ((Optional<?>) answer).isPresent()
          ? Optional.empty()
          : Optional.ofNullable(createElement(type));
    } else if (answer instanceof List || answer instanceof Set) {
      Collection<@Nullable Object> inverted =
          answer instanceof List ? new ArrayList<>() : new HashSet<>();
      if (((Collection<?>) answer).isEmpty()) {
        inverted.add(createElement(type));
      }
      return inverted;
    }
    return Types.erase(type).isPrimitive() ? answer : null;
  }

  private static @Nullable Object createElement(java.lang.reflect.Type container) {
    return createValue(
        container instanceof ParameterizedType
            ? Types.erase(((ParameterizedType) container).getActualTypeArguments()[0])
            : Object.class);
  }

  private static @Nullable Object createValue(Class<?> type) {
    if (type.isAssignableFrom(String.class)) {
      return "a";
    } else if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants()).findFirst().orElse(null);
    } else if (type.isInterface()) {
      return Stubs.canStub(type) ? Stubs.create(type, call -> {}) : null;
    }
    return Modifier.isAbstract(type.getModifiers())
        ? null
        : new ObjenesisStd(false).newInstance(type);
  }
}
