package dev.holdfast.runtime.state;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows for numbers, text, names and other small values. */
final class ValueRecipes {
  private ValueRecipes() {}

  static @Nullable Recipe of(Object live, Class<?> type, int room) {
    switch (type.getName()) {
      case "java.lang.Object":
        return Recipe.construct(type);
      case "java.math.BigInteger":
        Contents.checkRoom(((BigInteger) live).bitLength() / 32, room);
        return Recipe.construct(type, String.class, live.toString());
      case "java.math.BigDecimal":
        Contents.checkRoom(((BigDecimal) live).unscaledValue().bitLength() / 32, room);
        return Recipe.construct(type, String.class, live.toString());
      case "java.math.MathContext":
        MathContext context = (MathContext) live;
        return Recipe.construct(
            type, int.class, context.getPrecision(), RoundingMode.class, context.getRoundingMode());
      case "java.lang.StringBuilder":
      case "java.lang.StringBuffer":
        String text = textOf(live, room);
        return text.isEmpty() ? Recipe.construct(type) : Recipe.construct(type, String.class, text);
      case "java.util.StringTokenizer":
        String rest =
            ((String) Internals.get(live, "str"))
                .substring(Internals.integer(live, "currentPosition"));
        return Recipe.construct(
            type,
            String.class,
            rest,
            String.class,
            Internals.get(live, "delimiters"),
            boolean.class,
            Internals.flag(live, "retDelims"));
      case "java.util.regex.Pattern":
        return pattern((Pattern) live);
      case "java.util.BitSet":
        Contents.checkRoom(((BitSet) live).length() / 64, room);
        return Recipe.factory(type, "valueOf", long[].class, ((BitSet) live).toLongArray());
      case "java.util.UUID":
        return Recipe.factory(type, "fromString", String.class, live.toString());
      case "java.util.Currency":
        return Recipe.factory(type, "getInstance", String.class, live.toString());
      case "java.util.Locale":
        return locale((Locale) live);
      case "java.util.logging.Logger":
        return Recipe.factory(type, "getLogger", String.class, JdkPart.read(live, "getName"));
      case "java.util.Comparators$NaturalOrderComparator":
        return Recipe.factory(Comparator.class, "naturalOrder");
      case "java.util.Collections$ReverseComparator":
        return Recipe.factory(Collections.class, "reverseOrder");
      case "java.util.Collections$ReverseComparator2":
        return Recipe.factory(
            Collections.class, "reverseOrder", Comparator.class, Internals.get(live, "cmp"));
      case "java.util.Comparators$NullComparator":
        String nulls = Internals.flag(live, "nullFirst") ? "nullsFirst" : "nullsLast";
        return Recipe.factory(
            Comparator.class, nulls, Comparator.class, Internals.find(live, "real"));

      case "java.util.Collections$EmptyEnumeration":
        return Recipe.factory(Collections.class, "emptyEnumeration");
      default:
        return location(live, type);
    }
  }

  private static @Nullable Recipe location(Object live, Class<?> type) {
    switch (type.getName()) {
      case "java.io.File":
        return Recipe.construct(type, String.class, live.toString());
      case "sun.nio.fs.UnixPath":
      case "sun.nio.fs.WindowsPath":
        return Recipe.factory(
            Paths.class, "get", String.class, live.toString(), String[].class, new String[0]);
      case "javax.xml.namespace.QName":
        return Recipe.construct(
            type,
            String.class,
            JdkPart.read(live, "getNamespaceURI"),
            String.class,
            JdkPart.read(live, "getLocalPart"),
            String.class,
            JdkPart.read(live, "getPrefix"));
      case "java.net.URI":
        return Recipe.factory(type, "create", String.class, live.toString());
      case "java.net.URL":
        return Types.isJdk(Internals.get(live, "handler").getClass())
            ? Recipe.construct(type, String.class, live.toString())
            : null;
      case "java.net.Inet4Address":
      case "java.net.Inet6Address":
        return Recipe.factory(
            InetAddress.class, "getByAddress", byte[].class, ((InetAddress) live).getAddress());
      default:
        return live instanceof Charset
            ? Recipe.factory(Charset.class, "forName", String.class, ((Charset) live).name())
            : null;
    }
  }

  /** A builder's text. A StringBuffer is read without its lock, which another thread may hold. */
  static String textOf(Object builder, int room) {
    if (builder instanceof StringBuilder) {
      Contents.checkRoom(((StringBuilder) builder).length() / 8, room);
      return builder.toString();
    }
    int count = Internals.integer(builder, "count");
    Contents.checkRoom(count / 8, room);
    Object value = Internals.get(builder, "value");
    if (value instanceof char[]) {
      return new String((char[]) value, 0, count);
    } else if ((Byte) Internals.get(builder, "coder") == 0) {
      return new String((byte[]) value, 0, count, StandardCharsets.ISO_8859_1);
    }
    ByteBuffer utf16 = ByteBuffer.wrap((byte[]) value, 0, count * 2).order(ByteOrder.nativeOrder());
    return utf16.asCharBuffer().toString();
  }

  private static Recipe pattern(Pattern live) {
    return live.flags() == 0
        ? Recipe.factory(Pattern.class, "compile", String.class, live.pattern())
        : Recipe.factory(
            Pattern.class, "compile", String.class, live.pattern(), int.class, live.flags());
  }

  private static Recipe locale(Locale live) {
    String tag = live.toLanguageTag();
    return Locale.forLanguageTag(tag).equals(live)
        ? Recipe.factory(Locale.class, "forLanguageTag", String.class, tag)
        : Recipe.construct(
            Locale.class,
            String.class,
            live.getLanguage(),
            String.class,
            live.getCountry(),
            String.class,
            live.getVariant());
  }
}
