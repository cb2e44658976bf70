package dev.holdfast.worker.source;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Spells the immutable values that need no variable. */
public final class Literals {
  /** A class file holds a string in 65,535 bytes, and a character takes up to three. */
  private static final int LONGEST_STRING = 20_000;

  private static final int LONGEST_NUMBER_BITS = 2_000;

  /** JDK values that come back whole from their own text: the factory, or "" for a constructor. */
  private static final Map<Class<?>, String> FROM_TEXT = new HashMap<>();

  static {
    FROM_TEXT.put(BigDecimal.class, "");
    FROM_TEXT.put(BigInteger.class, "");
    FROM_TEXT.put(UUID.class, "fromString");
    for (Class<?> time :
        Arrays.<Class<?>>asList(
            Duration.class,
            Instant.class,
            LocalDate.class,
            LocalDateTime.class,
            LocalTime.class,
            MonthDay.class,
            OffsetDateTime.class,
            OffsetTime.class,
            Period.class,
            YearMonth.class,
            ZonedDateTime.class)) {
      FROM_TEXT.put(time, "parse");
    }
  }

  private Literals() {}

  /** Null, a boxed primitive or a String. */
  public static boolean isPlain(@Nullable Object value) {
    return value == null || dev.holdfast.runtime.state.Types.isLiteral(value);
  }

  public static boolean canSpell(@Nullable Object value, Access access) {
    if (value instanceof String) {
      return ((String) value).length() <= LONGEST_STRING;
    } else if (value instanceof BigDecimal || value instanceof BigInteger) {
      BigInteger digits =
          value instanceof BigDecimal ? ((BigDecimal) value).unscaledValue() : (BigInteger) value;
      return digits.bitLength() <= LONGEST_NUMBER_BITS && FROM_TEXT.containsKey(value.getClass());
    } else if (value instanceof Enum) {
      return access.canName(((Enum<?>) value).getDeclaringClass());
    } else if (value instanceof Class) {
      return access.canName((Class<?>) value);
    }
    return value == null || isPlain(value) || FROM_TEXT.containsKey(value.getClass());
  }

  public static Class<?> typeOf(@Nullable Object value) {
    if (value instanceof Enum) {
      return ((Enum<?>) value).getDeclaringClass();
    }
    return value == null ? Object.class : Types.unbox(value.getClass());
  }

  /** Also takes arrays of such values. */
  public static Expr spell(@Nullable Object value, Syntax syntax) {
    if (value == null) {
      return Expr.NULL;
    }
    Class<?> type = typeOf(value);
    if (type.isArray()) {
      return array(value, syntax);
    } else if (value instanceof Class) {
      return new Expr(
          syntax.name((Class<?>) value) + ".class",
          Types.parameterized(Class.class, Types.box((Class<?>) value)));
    } else if (value instanceof Enum) {
      return new Expr(syntax.name(type) + "." + ((Enum<?>) value).name(), type);
    }
    String factory = FROM_TEXT.get(type);
    if (factory != null) {
      String maker =
          factory.isEmpty() ? "new " + syntax.name(type) : syntax.name(type) + "." + factory;
      return new Expr(maker + "(" + quote(value.toString(), '"') + ")", type);
    }
    return new Expr(plain(value, syntax), type);
  }

  private static Expr array(Object array, Syntax syntax) {
    Class<?> component = array.getClass().getComponentType();
    List<Expr> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(array); i++) {
      elements.add(spell(Array.get(array, i), syntax));
    }
    return array(component, elements, isBlank(array), syntax);
  }

  /** A copy of an array, and of the arrays in it. */
  public static Object copyOf(Object array) {
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    if (copy instanceof Object[]) {
      Arrays.asList((Object[]) copy)
          .replaceAll(each -> each != null && each.getClass().isArray() ? copyOf(each) : each);
    }
    return copy;
  }

  /** How many characters or array elements a value has, those of inner arrays included. */
  public static int sizeOf(@Nullable Object value) {
    if (value instanceof Object[]) {
      return Arrays.stream((Object[]) value)
          .mapToInt(each -> each instanceof String ? 1 : sizeOf(each))
          .sum();
    } else if (value instanceof String) {
      return ((String) value).length();
    }
    return value != null && value.getClass().isArray() ? Array.getLength(value) : 1;
  }

  /** What an array of bytes or characters says, if it is plain text; else null. */
  public static @Nullable String textIn(@Nullable Object array) {
    String text =
        array instanceof char[]
            ? new String((char[]) array)
            : array instanceof byte[] ? new String((byte[]) array, StandardCharsets.UTF_8) : "";
    boolean isText =
        text.chars()
            .allMatch(c -> c != 0xfffd && (!Character.isISOControl(c) || "\t\r\n".indexOf(c) >= 0));
    return isText && text.length() > 2 && text.length() <= LONGEST_STRING ? text : null;
  }

  /** Whether an array is as it was when it was created. */
  public static boolean isBlank(Object array) {
    Object blank = Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
    return java.util.Objects.deepEquals(array, blank);
  }

  /** The value as a cast to the primitive type would give it; null gives zero. */
  public static @Nullable Object convert(@Nullable Object value, Class<?> type) {
    if (!(value instanceof Number)) {
      return value == null ? Types.zero(type) : value;
    }
    Number number = (Number) value;
    switch (type.getName()) {
      case "boolean":
        return number.intValue() != 0;
      case "byte":
        return number.byteValue();
      case "char":
        return (char) number.intValue();
      case "short":
        return number.shortValue();
      case "int":
        return number.intValue();
      case "long":
        return number.longValue();
      case "float":
        return number.floatValue();
      default:
        return number.doubleValue();
    }
  }

  /** An array's creation; a blank one holds only zeros or nulls. */
  public static Expr array(Class<?> component, List<Expr> elements, boolean blank, Syntax syntax) {
    Class<?> type = Types.arrayOf(component);
    String name = syntax.name(type);
    if (blank && elements.size() != 1) {
      return new Expr("new " + name.replaceFirst("\\[", "[" + elements.size()), type, elements);
    }
    String list = Expr.list(elements);
    if (component == byte.class || component == short.class) {
      list = list.replace("(" + component + ") ", "");
    }
    return new Expr("new " + name + " {" + list + "}", type, elements);
  }

  private static String plain(Object value, Syntax syntax) {
    if (value instanceof String || value instanceof Character) {
      return quote(value.toString(), value instanceof String ? '"' : '\'');
    } else if (value instanceof Byte || value instanceof Short) {
      return "(" + typeOf(value) + ") " + value;
    }
    String text = value.toString();
    String constant = constantFor(value, text);
    if (constant != null) {
      return syntax.name(value.getClass()) + "." + constant;
    }
    return value instanceof Long ? text + "L" : value instanceof Float ? text + "f" : text;
  }

  private static @Nullable String constantFor(Object value, String text) {
    if (value.equals(Integer.MAX_VALUE) || value.equals(Long.MAX_VALUE)) {
      return "MAX_VALUE";
    } else if (value.equals(Integer.MIN_VALUE) || value.equals(Long.MIN_VALUE)) {
      return "MIN_VALUE";
    } else if (text.endsWith("Infinity")) {
      return text.startsWith("-") ? "NEGATIVE_INFINITY" : "POSITIVE_INFINITY";
    }
    return text.equals("NaN") ? text : null;
  }

  /** In ASCII, so that the file's encoding cannot matter. */
  public static String quote(String text, char quote) {
    StringBuilder out = new StringBuilder().append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int control = "\b\t\n\f\r".indexOf(c);
      if (control >= 0) {
        out.append('\\').append("btnfr".charAt(control));
      } else if (c == quote || c == '\\') {
        out.append('\\').append(c);
      } else if (c < ' ' || c > '~') {
        out.append("\\u").append(Integer.toHexString(0x10000 | c).substring(1));
      } else {
        out.append(c);
      }
    }
    return out.append(quote).toString();
  }
}
