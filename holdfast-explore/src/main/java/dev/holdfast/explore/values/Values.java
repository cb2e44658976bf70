package dev.holdfast.explore.values;

import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes up and varies the values that a test can write as literals. */
public final class Values {
  private static final int LONGEST_ARRAY = 70;
  private static final long DAY_MILLIS = 86_400_000L;

  private static final Class<?>[] CLASSES = {
    String.class, Integer.class, Object.class, int.class, List.class, ArrayList.class,
        String[].class,
    Number.class, Long.class, double.class, Map.Entry.class, TimeUnit.class, int[].class,
        boolean.class
  };

  private static final String[] MOMENTS = {
    "2024-03-01T10:15:30Z", "2024-02-29T00:00:00Z", "2023-12-31T23:59:59Z", "2000-01-01T00:00:00Z",
    "1970-01-01T00:00:00Z", "2024-06-15T12:00:00Z", "2024-06-16T06:30:00Z", "2031-10-27T18:45:00Z"
  };

  private static final Map<Class<?>, Function<ZonedDateTime, Object>> TIMES = new HashMap<>();

  static {
    TIMES.put(Instant.class, ZonedDateTime::toInstant);
    TIMES.put(LocalDate.class, ZonedDateTime::toLocalDate);
    TIMES.put(LocalTime.class, ZonedDateTime::toLocalTime);
    TIMES.put(LocalDateTime.class, ZonedDateTime::toLocalDateTime);
    TIMES.put(OffsetDateTime.class, ZonedDateTime::toOffsetDateTime);
    TIMES.put(YearMonth.class, YearMonth::from);
    TIMES.put(ZonedDateTime.class, moment -> moment);
  }

  private static final List<Class<?>> OTHERS =
      Arrays.asList(
          String.class,
          Class.class,
          BigDecimal.class,
          BigInteger.class,
          Duration.class,
          Period.class,
          UUID.class);

  public final Dice dice;
  public final Vocabulary vocabulary;
  public final Texts texts;
  private final Numbers numbers;

  public Values(long seed) {
    dice = new Dice(seed);
    vocabulary = new Vocabulary(dice);
    texts = new Texts(dice, vocabulary);
    numbers = new Numbers(dice, vocabulary);
  }

  public static boolean canMake(Class<?> type) {
    return type.isArray()
        ? type.getComponentType().isPrimitive()
        : (Types.unbox(type).isPrimitive() && Types.unbox(type) != void.class)
            || type.isEnum()
            || OTHERS.contains(type)
            || TIMES.containsKey(type);
  }

  /** Takes the box of a primitive type. Null for an enum with no constants. */
  public @Nullable Object fresh(Class<?> type) {
    if (type == String.class) {
      return texts.fresh();
    } else if (type == Boolean.class) {
      return dice.oneIn(2);
    } else if (type == Character.class) {
      return texts.character();
    } else if (type == Double.class || type == Float.class || type == BigDecimal.class) {
      return convert(numbers.fraction(), type);
    } else if (Number.class.isAssignableFrom(type)) {
      return convert(numbers.whole(bitsOf(type)), type);
    } else if (type.isEnum()) {
      Object[] constants = type.getEnumConstants();
      return constants == null || constants.length == 0 ? null : dice.pick(constants);
    } else if (type.isArray()) {
      return freshArray(type.getComponentType());
    } else if (type == Class.class) {
      return dice.pick(CLASSES);
    } else if (type == UUID.class) {
      return new UUID(0, dice.below(3));
    } else if (type == Period.class) {
      return Period.of(dice.below(2), dice.below(3), dice.between(-1, 3));
    } else if (type == Duration.class) {
      return Duration.ofMillis(
          numbers.whole(Integer.SIZE) * (dice.oneIn(2) ? 1 : dice.oneIn(2) ? 1000 : DAY_MILLIS));
    }
    ZonedDateTime moment = ZonedDateTime.parse(dice.pick(MOMENTS));
    moment =
        dice.oneIn(2) ? moment : moment.plusDays(dice.between(-400, 400)).plusHours(dice.below(24));
    return Objects.requireNonNull(TIMES.get(type)).apply(moment);
  }

  /** Another value of the same class. */
  public Object varied(Object value) {
    Class<?> type =
        value instanceof Enum ? ((Enum<?>) value).getDeclaringClass() : value.getClass();
    if (value instanceof String) {
      return texts.varied((String) value);
    } else if (value instanceof Boolean) {
      return !(Boolean) value;
    } else if (value instanceof Character && dice.oneIn(5)) {
      return (char) ((Character) value + dice.between(-1, 1));
    } else if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
      return convert(numbers.varied(((Number) value).doubleValue()), type);
    } else if (value instanceof Number) {
      return convert(numbers.varied(((Number) value).longValue(), bitsOf(type)), type);
    } else if (type.isArray() && !dice.oneIn(8)) {
      return variedArray(value);
    }
    return canMake(type) ? Objects.requireNonNull(fresh(type)) : value;
  }

  /** The number as a value of a numeric class, or as a Character. */
  public static Object convert(Number number, Class<?> type) {
    if (type == BigInteger.class) {
      return BigInteger.valueOf(number.longValue());
    } else if (type == BigDecimal.class) {
      double value = Double.isFinite(number.doubleValue()) ? number.doubleValue() : 0;
      return value == (int) value ? BigDecimal.valueOf((int) value) : BigDecimal.valueOf(value);
    }
    return type == Integer.class
        ? (Object) number.intValue()
        : Objects.requireNonNull(Literals.convert(number, Types.unbox(type)));
  }

  /** A value of a type that {@link #canMake}, from the user's text; null if that is not one. */
  public static @Nullable Object parse(String text, Class<?> type) {
    try {
      if (type == String.class || type == char[].class || type == byte[].class) {
        return fromText(text, type);
      } else if (type == Character.class) {
        return text.length() == 1 ? text.charAt(0) : null;
      } else if (type == BigDecimal.class || type == BigInteger.class) {
        return type.getConstructor(String.class).newInstance(text);
      }
      boolean isTime = type.getName().startsWith("java.time.") && !type.isEnum();
      String factory = isTime ? "parse" : type == UUID.class ? "fromString" : "valueOf";
      return Invoke.of(type, factory, isTime ? CharSequence.class : String.class)
          .call(new Object[] {text});
    } catch (Throwable notOfThisType) {
      return null;
    }
  }

  /** Strings, and arrays of characters or bytes, as text; null for any other value. */
  public static @Nullable String asText(@Nullable Object value) {
    if (value instanceof char[]) {
      return new String((char[]) value);
    } else if (value instanceof byte[]) {
      return new String((byte[]) value, StandardCharsets.ISO_8859_1);
    }
    return value instanceof String ? (String) value : null;
  }

  /** The reverse of {@link #asText}. */
  public static Object fromText(String text, Class<?> type) {
    return type == char[].class
        ? text.toCharArray()
        : type == byte[].class ? text.getBytes(StandardCharsets.ISO_8859_1) : text;
  }

  private static int bitsOf(Class<?> type) {
    return type == Integer.class
        ? Integer.SIZE
        : type == Byte.class ? Byte.SIZE : type == Short.class ? Short.SIZE : Long.SIZE;
  }

  private Object freshArray(Class<?> component) {
    if ((component == char.class || component == byte.class) && dice.oneIn(2)) {
      return fromText(texts.fresh(), Types.arrayOf(component));
    }
    Object array =
        Array.newInstance(component, dice.oneIn(12) ? dice.below(LONGEST_ARRAY) : dice.below(5));
    Class<?> box = Types.box(component);
    for (int i = 0; i < Array.getLength(array); i++) {
      Array.set(array, i, fresh(box));
    }
    return array;
  }

  private Object variedArray(Object array) {
    String text = asText(array);
    if (text != null && dice.oneIn(2)) {
      return fromText(texts.varied(text), array.getClass());
    }
    int length = Array.getLength(array);
    int at = dice.below(length + 1);
    if (at == length || dice.oneIn(4)) {
      return spliced(array, at, at, fresh(Types.box(array.getClass().getComponentType())));
    }
    return spliced(array, at, at + 1, dice.oneIn(4) ? null : varied(Array.get(array, at)));
  }

  /** A copy with one element, or none, in place of a range. */
  public static Object spliced(Object array, int from, int to, @Nullable Object element) {
    int added = element == null ? 0 : 1;
    int tail = Array.getLength(array) - to;
    Object copy = Array.newInstance(array.getClass().getComponentType(), from + added + tail);
    System.arraycopy(array, 0, copy, 0, from);
    System.arraycopy(array, to, copy, from + added, tail);
    if (element != null) {
      Array.set(copy, from, element);
    }
    return copy;
  }
}
