package dev.holdfast.runtime.content;

import dev.holdfast.runtime.state.Types;
import dev.holdfast.runtime.state.XmlText;
import java.io.File;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text by which a pattern names a value that has no parts. It is the same on every JDK. */
public final class LeafText {
  private static final int MAX_TEXT_LENGTH = 2_000;
  private static final int MAX_BYTE_COUNT = 64;
  private static final List<Class<?>> TYPES_WITH_STABLE_TEXT =
      Arrays.asList(
          CharSequence.class,
          Character.class,
          TemporalAccessor.class,
          TemporalAmount.class,
          ZoneId.class,
          UUID.class,
          URI.class,
          URL.class,
          Locale.class,
          Currency.class,
          Charset.class,
          Pattern.class,
          BitSet.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class);

  private LeafText() {}

  /** The token for {@code value} in a pattern, or null if it is no leaf. */
  public static @Nullable String toToken(@Nullable Object value) {
    if (value instanceof Enum) {
      return ((Enum<?>) value).name();
    } else if (value == null
        || value instanceof Boolean
        || value instanceof AtomicBoolean
        || (value instanceof Number && Types.isJdk(value.getClass()))) {
      return String.valueOf(value);
    }
    String text = toText(value);
    if (text == null) {
      return null;
    }
    return text.length() > MAX_TEXT_LENGTH
        ? "<" + text.length() + "-chars-hash-" + Integer.toHexString(text.hashCode()) + ">"
        : "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  /** The unquoted, whole text of a leaf that a pattern quotes; null for any other value. */
  public static @Nullable String toText(Object value) {
    if (value instanceof Enum || !Types.isJdk(value.getClass())) {
      return null;
    } else if (value instanceof Class) {
      return ((Class<?>) value).getName();
    } else if (value instanceof Date) {
      return formatDate((Date) value);
    } else if (value instanceof Calendar) {
      return ((Calendar) value).toInstant().toString();
    } else if (value instanceof TimeZone) {
      return ((TimeZone) value).getID();
    } else if (value instanceof InetAddress) {
      return ((InetAddress) value).getHostAddress();
    } else if (value instanceof File || value instanceof Path) {
      return value.toString().replace(File.separatorChar, '/');
    } else if (value instanceof char[]) {
      return new String((char[]) value);
    } else if (value instanceof org.w3c.dom.Node) {
      return XmlText.of((org.w3c.dom.Node) value);
    }
    byte[] bytes = ByteSources.findBytes(value);
    if (bytes != null) {
      return formatBytes(bytes);
    }
    return TYPES_WITH_STABLE_TEXT.stream().anyMatch(type -> type.isInstance(value))
        ? value.toString()
        : null;
  }

  /** The dates of java.sql stand for a local date or time. By name, as that module is optional. */
  @SuppressWarnings("JavaUtilDate")
  private static String formatDate(Date date) {
    boolean isLocal = date.getClass().getName().matches("java\\.sql\\.(Date|Time)");
    return isLocal ? date.toString() : date.toInstant().toString();
  }

  private static String formatBytes(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.UTF_8);
    if (text.chars().allMatch(c -> c != 0xfffd && (c >= ' ' || Character.isWhitespace(c)))) {
      return text;
    }
    return bytes.length <= MAX_BYTE_COUNT
        ? Arrays.toString(bytes)
        : bytes.length + " bytes, hash " + Integer.toHexString(Arrays.hashCode(bytes));
  }
}
