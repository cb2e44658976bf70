package dev.holdfast.suite;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of sameness that checks ask about. */
final class Comparisons {
  private Comparisons() {}

  static boolean equivalent(@Nullable Object a, @Nullable Object b) {
    return a == b
        || (a != null && MethodType.methodType(a.getClass()).hasWrappers() && a.equals(b));
  }

  static boolean deeplyEqual(@Nullable Object a, @Nullable Object b) {
    if (Objects.deepEquals(a, b)) {
      return true;
    }
    if (a instanceof Object[] && b instanceof Object[]) {
      return deeplyEqual(Arrays.asList((Object[]) a), Arrays.asList((Object[]) b));
    }
    if (a instanceof List && b instanceof List) {
      Iterator<?> others = ((List<?>) b).iterator();
      return ((List<?>) a).size() == ((List<?>) b).size()
          && ((List<?>) a).stream().allMatch(item -> deeplyEqual(item, others.next()));
    }
    if (a instanceof Map && b instanceof Map) {
      Map<?, ?> first = (Map<?, ?>) a;
      Map<?, ?> second = (Map<?, ?>) b;
      return first.keySet().equals(second.keySet())
          && first.keySet().stream().allMatch(key -> deeplyEqual(first.get(key), second.get(key)));
    }
    return false;
  }

  /** Works in decimal, so that 1.1 is within 0.1 of 1.0 and large longs stay distinct. */
  static boolean close(Number expected, Number actual, Number tolerance) {
    double distance = Math.abs(expected.doubleValue() - actual.doubleValue());
    if (!(tolerance.doubleValue() >= 0)) {
      return false;
    }
    if (Stream.of(expected, actual, tolerance).allMatch(Comparisons::isFinite)) {
      return decimal(expected).subtract(decimal(actual)).abs().compareTo(decimal(tolerance)) <= 0;
    }
    return expected.doubleValue() == actual.doubleValue() || distance <= tolerance.doubleValue();
  }

  private static boolean isFinite(Number number) {
    return number instanceof BigDecimal
        || number instanceof BigInteger
        || Double.isFinite(number.doubleValue());
  }

  private static BigDecimal decimal(Number number) {
    try {
      return new BigDecimal(number.toString());
    } catch (NumberFormatException notWrittenInDecimal) {
      return BigDecimal.valueOf(number.doubleValue());
    }
  }
}
