package dev.holdfast.explore.build;

import dev.holdfast.runtime.Xml;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.source.Members;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.math.MathContext;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.FieldPosition;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.Scanner;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;

/** The plain ways to get the JDK objects that programs take, such as readers and locales. */
final class JdkMakers {
  private static final Object[] ZONES = {
    "UTC", "America/New_York", "Asia/Kolkata", "Europe/London"
  };
  private static final Object[] MILLIS = {
    0L, 1_709_288_130_000L, 1_704_067_199_999L, 951_782_400_000L
  };

  /** The values that each one's inputs should mostly take; none where any will do. */
  static final Map<Op, Object[][]> ALL = new LinkedHashMap<>();

  static {
    constructor(StringReader.class, String.class);
    constructor(BufferedReader.class, Reader.class);
    constructor(Scanner.class, String.class);
    constructor(ByteArrayInputStream.class, byte[].class);
    constructor(DataInputStream.class, InputStream.class);
    constructor(StringWriter.class);
    constructor(StringBuilder.class);
    constructor(StringBuilder.class, String.class);
    constructor(StringBuffer.class);
    constructor(StringBuffer.class, String.class);
    constructor(PrintWriter.class, Writer.class);
    constructor(ByteArrayOutputStream.class);
    constructor(PrintStream.class, OutputStream.class);
    constructor(DataOutputStream.class, OutputStream.class);
    constructor(Random.class, long.class);
    constructor(BitSet.class);
    constructor(Properties.class);
    constructor(AtomicInteger.class, int.class);
    constructor(AtomicLong.class, long.class);
    constructor(AtomicBoolean.class, boolean.class);
    constructor(ParsePosition.class, int.class);
    constructor(FieldPosition.class, int.class);
    constructor(IllegalStateException.class, String.class);
    constructor(IOException.class, String.class);
    constructor(RuntimeException.class, String.class, Throwable.class);
    suggest(constructor(File.class, String.class), new Object[] {"a.txt", "a/b.txt"});
    suggest(constructor(Date.class, long.class), MILLIS);
    suggest(
        constructor(SimpleDateFormat.class, String.class), new Object[] {"yyyy-MM-dd", "HH:mm"});
    suggest(constructor(DecimalFormat.class, String.class), new Object[] {"0.00", "#,##0"});
    suggest(
        constructor(GregorianCalendar.class, int.class, int.class, int.class, int.class, int.class),
        new Object[] {2024, 2023, 2000, 1970},
        new Object[] {0, 1, 5, 11},
        new Object[] {1, 15, 16, 29, 31},
        new Object[] {0, 11, 12, 23},
        new Object[] {0, 29, 30, 59});
    factory(File.class, "toPath");
    factory(ByteBuffer.class, "wrap", byte[].class);
    factory(CharBuffer.class, "wrap", char[].class);
    factory(Comparator.class, "naturalOrder");
    factory(Comparator.class, "reverseOrder");
    factory(Clock.class, "fixed", Instant.class, ZoneId.class);
    suggest(
        factory(Pattern.class, "compile", String.class),
        new Object[] {"a", "[a-z]+", ",", "(\\d)"});
    suggest(
        factory(URI.class, "create", String.class),
        new Object[] {"https://example.com/a?b=c#d", "a/b"});
    suggest(factory(TimeZone.class, "getTimeZone", String.class), ZONES);
    suggest(factory(ZoneId.class, "of", String.class), ZONES);
    suggest(
        factory(Currency.class, "getInstance", String.class), new Object[] {"USD", "EUR", "JPY"});
    constants(Locale.class, "US", "ROOT", "GERMANY", "FRENCH", "JAPAN");
    constants(StandardCharsets.class, "UTF_8", "ISO_8859_1", "US_ASCII", "UTF_16");
    constants(MathContext.class, "DECIMAL32", "DECIMAL64");
    constants(ByteOrder.class, "BIG_ENDIAN", "LITTLE_ENDIAN");
    constants(ZoneOffset.class, "UTC");
    try {
      addXml();
      addShapes();
    } catch (NoClassDefFoundError jdkLacksTheModule) {
      // Then the program takes no such object either.
    }
  }

  private static void addXml() {
    Object[] texts = {"<a/>", "<a b='1'>c</a>", "<a><b>1</b><c d='e'/></a>"};
    suggest(factory(Xml.class, "element", String.class), texts);
    suggest(factory(Xml.class, "document", String.class), texts);
    constructor(QName.class, String.class, String.class);
  }

  private static void addShapes() {
    constructor(Point.class, int.class, int.class);
    constructor(Dimension.class, int.class, int.class);
    constructor(Rectangle.class, int.class, int.class, int.class, int.class);
    constructor(Color.class, int.class);
    constructor(Point2D.Float.class, float.class, float.class);
    constructor(Point2D.Double.class, double.class, double.class);
    constructor(Line2D.Double.class, double.class, double.class, double.class, double.class);
    constructor(Rectangle2D.Double.class, double.class, double.class, double.class, double.class);
    constructor(AffineTransform.class);
  }

  private JdkMakers() {}

  private static Op constructor(Class<?> type, Class<?>... parameters) {
    return add(
        Invoke.of(
            Members.constructors(type).stream()
                .filter(each -> Arrays.equals(each.getParameterTypes(), parameters))
                .findFirst()
                .get()));
  }

  private static Op factory(Class<?> owner, String name, Class<?>... parameters) {
    return add(Invoke.of(owner, name, parameters));
  }

  private static void constants(Class<?> owner, String... names) {
    Members.fields(owner).stream()
        .filter(field -> Arrays.asList(names).contains(field.getName()))
        .forEach(field -> add(FieldOp.read(field)));
  }

  private static Op add(Op op) {
    return suggest(op);
  }

  private static Op suggest(Op op, Object[]... byInput) {
    ALL.put(op, byInput);
    return op;
  }
}
