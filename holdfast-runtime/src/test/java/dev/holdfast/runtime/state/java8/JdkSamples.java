package dev.holdfast.runtime.state.java8;

import dev.holdfast.runtime.Xml;
import java.awt.Insets;
import java.awt.Point;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.GeneralPath;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.CharArrayReader;
import java.io.CharArrayWriter;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.text.NumberFormat;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Random;
import java.util.Stack;
import java.util.StringTokenizer;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;

/** Objects for every row of the table of JDK types. */
@SuppressWarnings({
  "JdkObsolete",
  "JavaUtilDate",
  "JavaTimeDefaultTimeZone",
  "ReturnValueIgnored",
  "UnnecessaryStringBuilder"
})
final class JdkSamples {
  private static final Charset UTF_8 = StandardCharsets.UTF_8;
  private static final List<String> WORDS = Arrays.asList("pear", "fig", "apple");

  final List<Sample<?>> all = new ArrayList<>();

  JdkSamples() throws Exception {
    collections();
    maps();
    values();
    times();
    streams();
    exceptions();
    iterators();
    graphics();
    xml();
    if (!System.getProperty("java.version").startsWith("1.")) {
      Method listOf = List.class.getMethod("of", Object[].class);
      Method copyOf = Map.class.getMethod("copyOf", Map.class);
      for (int size : new int[] {0, 1, 2, 11}) {
        Map<Integer, String> source = numbers(new TreeMap<>(), size);
        same(() -> listOf.invoke(null, (Object) source.keySet().toArray()));
        add(
            () -> copyOf.invoke(null, source),
            m -> m.getClass() + "" + new TreeMap<>((Map<?, ?>) m));
      }
    }
  }

  private void collections() {
    same(() -> new ArrayList<>(WORDS));
    same(() -> new ArrayList<>(Collections.singleton(null)));
    same(() -> new LinkedList<>(WORDS));
    same(() -> new Vector<>(WORDS));
    same(() -> filled(new Stack<>()));
    same(() -> new ArrayDeque<>(WORDS));
    same(() -> new HashSet<>(WORDS));
    same(() -> filled(new HashSet<>(1024)));
    same(() -> new LinkedHashSet<>(WORDS));
    same(() -> new TreeSet<>(WORDS));
    same(() -> new TreeSet<>(WORDS).headSet("pear"));
    same(() -> filled(new TreeSet<>(Comparator.<String>reverseOrder())));
    same(() -> filled(new TreeSet<>(Comparator.nullsFirst(Comparator.<String>naturalOrder()))));
    same(() -> filled(new ConcurrentSkipListSet<>(String.CASE_INSENSITIVE_ORDER)));
    same(() -> new PriorityQueue<>(WORDS));
    same(() -> new PriorityBlockingQueue<>(WORDS));
    same(() -> new CopyOnWriteArrayList<>(WORDS));
    same(() -> new CopyOnWriteArraySet<>(WORDS));
    same(() -> new ConcurrentLinkedQueue<>(WORDS));
    same(() -> new LinkedBlockingDeque<>(WORDS));
    add(() -> filled(new ArrayBlockingQueue<>(7)), q -> q + "" + q.remainingCapacity());
    same(() -> filled(ConcurrentHashMap.newKeySet()));
    same(() -> filled(Collections.newSetFromMap(new LinkedHashMap<>())));
    same(() -> EnumSet.of(DayOfWeek.MONDAY, DayOfWeek.FRIDAY));
    add(() -> EnumSet.noneOf(DayOfWeek.class), EnumSet::complementOf);
    same(() -> WORDS);
    same(Collections::emptyList);
    same(() -> Collections.singleton("x"));
    same(() -> Collections.nCopies(3, 'c'));
    same(() -> Collections.unmodifiableList(new LinkedList<>(WORDS)));
    same(() -> Collections.unmodifiableSortedSet(new TreeSet<>(WORDS)));
    same(() -> Collections.synchronizedCollection(WORDS));
    same(() -> Collections.checkedList(WORDS, String.class));
    add(() -> new ArrayList<>(WORDS).subList(1, 3), Object::toString);
  }

  private void maps() {
    same(() -> numbers(new HashMap<>(), 40));
    same(() -> numbers(new HashMap<>(2), 3));
    same(() -> numbers(new HashMap<>(4096), 9));
    same(() -> numbers(new Hashtable<>(), 6));
    same(() -> numbers(new TreeMap<>(Collections.reverseOrder()), 5));
    same(() -> numbers(new ConcurrentHashMap<>(), 5));
    same(() -> numbers(new ConcurrentSkipListMap<>(), 5));
    same(() -> Collections.unmodifiableMap(numbers(new LinkedHashMap<>(), 3)));
    same(() -> Collections.synchronizedMap(numbers(new TreeMap<>(), 3)));
    same(() -> Collections.singletonMap("k", null));
    same(() -> new EnumMap<>(Collections.singletonMap(DayOfWeek.SUNDAY, 7)));
    add(() -> numbers(new LinkedHashMap<>(4, 1, true), 3), m -> m.get(0) + m);
    add(() -> numbers(new HashMap<>(), 3).entrySet(), Object::toString);
    add(() -> numbers(new TreeMap<>(), 3).values(), Object::toString);
    add(() -> numbers(new TreeMap<>(), 5).tailMap(40), Object::toString);
    add(
        () -> new Properties(with(new Properties(), p -> p.setProperty("a", "b"))),
        p -> p.getProperty("a") + p);
  }

  private void values() {
    same(() -> new BigDecimal("1.50"));
    same(() -> BigInteger.ONE.shiftLeft(200));
    same(() -> new MathContext(3, RoundingMode.DOWN));
    same(() -> new StringBuilder("a\ud800"));
    same(() -> new StringBuffer("é"));
    same(() -> new StringBuffer("€\ud800"));
    same(() -> Optional.of(Optional.empty()));
    same(() -> OptionalDouble.of(-0.0));
    same(OptionalInt::empty);
    same(() -> new UUID(1, -2));
    same(() -> URI.create("x://y/z?q#f"));
    same(() -> new File("a/b"));
    same(() -> Paths.get("/a", "b"));
    same(() -> Locale.forLanguageTag("de-CH"));
    same(() -> Currency.getInstance("EUR"));
    same(() -> Charset.forName("windows-1252"));
    same(() -> BitSet.valueOf(new long[] {5, 1}));
    same(() -> new AtomicLong(7));
    same(() -> new AtomicReference<>(WORDS));
    same(() -> new AtomicIntegerArray(new int[] {1, 2}));
    same(
        () ->
            with(
                new LongAdder(),
                a -> {
                  a.add(4);
                  return a;
                }));
    same(() -> new AbstractMap.SimpleEntry<>("k", 1));
    add(() -> Pattern.compile("a+", Pattern.CASE_INSENSITIVE), p -> p.matcher("AA").matches());
    add(() -> with(new StringTokenizer("a,b", ","), t -> t.nextToken()), t -> t.nextToken());
    add(() -> with(new Random(3), Random::nextLong), Random::nextDouble);
    add(() -> new WeakReference<>("held"), Reference::get);
    add(() -> with(ThreadLocal.withInitial(() -> "first"), ThreadLocal::get), ThreadLocal::get);
    add(() -> new ReentrantLock(true), ReentrantLock::isFair);
    add(() -> new CountDownLatch(2), CountDownLatch::getCount);
    add(() -> CompletableFuture.completedFuture("done"), CompletableFuture::join);
    add(Object::new, Object::getClass);
    add(() -> new Object[] {Locale.US, BigDecimal.ZERO, int[].class, UTF_8}, Arrays::toString);
    add(() -> System.out, out -> out == System.out);
    add(() -> NumberFormat.getPercentInstance(Locale.FRANCE), f -> f.format(12.345));
    add(() -> NumberFormat.getCurrencyInstance(Locale.UK), f -> f.format(-1234.5));
  }

  private void times() {
    ZoneId paris = ZoneId.of("Europe/Paris");
    ZonedDateTime overlap = LocalDateTime.of(2020, 10, 25, 2, 30).atZone(paris);
    same(() -> overlap);
    same(overlap::withLaterOffsetAtOverlap);
    same(overlap::toOffsetDateTime);
    same(overlap::toLocalDate);
    same(overlap::toLocalTime);
    same(overlap::toInstant);
    same(overlap::getOffset);
    same(() -> YearMonth.of(12020, 2));
    same(() -> Duration.ofMillis(-500));
    same(() -> Period.of(1, -2, 3));
    same(() -> Clock.fixed(Instant.ofEpochSecond(9), paris));
    same(() -> TimeZone.getTimeZone("GMT+02:30"));
    same(() -> new Date(86_400_000));
    same(() -> Timestamp.valueOf("1969-02-03 04:05:06.123456789"));
    add(
        () -> GregorianCalendar.from(overlap),
        c -> c.toZonedDateTime() + " " + c.get(Calendar.WEEK_OF_YEAR));
    add(() -> new SimpleDateFormat("d MMMM yy", Locale.GERMANY), f -> f.format(new Date(0)));
    for (String pattern :
        new String[] {"yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "EEE, d MMM yy[ 'at' h a]"}) {
      add(() -> DateTimeFormatter.ofPattern(pattern, Locale.ITALY), overlap::format);
    }
  }

  private void streams() {
    byte[] bytes = "one\r\ntwö\nthree".getBytes(UTF_8);
    String text = new String(bytes, UTF_8);
    add(() -> with(new ByteArrayInputStream(bytes, 1, 5), InputStream::read), JdkSamples::rest);
    add(
        () -> with(new BufferedInputStream(new ByteArrayInputStream(bytes), 4), InputStream::read),
        JdkSamples::rest);
    add(() -> new DataInputStream(new ByteArrayInputStream(bytes)), DataInputStream::readInt);
    add(() -> with(new StringReader(text), Reader::read), JdkSamples::restOfText);
    add(() -> with(new CharArrayReader(text.toCharArray()), Reader::read), JdkSamples::restOfText);
    add(
        () ->
            with(
                new PushbackReader(new StringReader(text)),
                r -> {
                  r.unread('!');
                  return r;
                }),
        JdkSamples::restOfText);
    add(
        () -> with(new BufferedReader(new StringReader(text), 4), BufferedReader::readLine),
        JdkSamples::restOfText);
    Callable<Reader> decoder = () -> new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8);
    add(decoder, JdkSamples::restOfText);
    add(() -> with(decoder.call(), Reader::read), JdkSamples::restOfText);
    add(
        () -> with(new BufferedReader(decoder.call(), 2), BufferedReader::readLine),
        JdkSamples::restOfText);
    add(
        () -> with(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), ByteBuffer::get),
        ByteBuffer::getInt);
    same(() -> new StringWriter().append(text));
    same(() -> new CharArrayWriter().append(text));
    add(
        () -> {
          ByteArrayOutputStream sink = new ByteArrayOutputStream();
          PrintStream stream = new PrintStream(new BufferedOutputStream(sink), false, "UTF-8");
          PrintWriter writer =
              new PrintWriter(
                  new BufferedWriter(new OutputStreamWriter(stream.append("é"), UTF_8), 4));
          return new Object[] {sink, writer.append(text)};
        },
        pair -> {
          ((PrintWriter) pair[1]).append("!").flush();
          return ((ByteArrayOutputStream) pair[0]).toString("UTF-8");
        });
  }

  private void exceptions() {
    same(NullPointerException::new);
    same(() -> new AssertionError("why"));
    same(() -> new NoSuchFileException("a.txt"));
    add(() -> new ParseException("at", 4), ParseException::getErrorOffset);
    add(() -> new SQLException("dup", "23505", 7), e -> e + e.getSQLState() + e.getErrorCode());
    add(() -> new UncheckedIOException(new IOException("disk")), e -> e + " " + e.getCause());
    add(
        () -> new NumberFormatException("n").initCause(new Error("e")),
        e -> e + " " + e.getCause());
  }

  private void same(Callable<?> maker) {
    add(maker, object -> object.getClass() + " " + object);
  }

  private <T> void add(Callable<T> maker, Sample.Observer<T> observer) {
    all.add(new Sample<>(maker, observer));
  }

  private static <T> T with(T object, Sample.Observer<T> step) throws Exception {
    step.observe(object);
    return object;
  }

  private static <C extends Collection<String>> C filled(C collection) {
    collection.addAll(WORDS);
    return collection;
  }

  private static <M extends Map<Integer, String>> M numbers(M map, int count) {
    for (int i = 0; i < count; i++) {
      map.put(i * 23, "n" + i);
    }
    return map;
  }

  private static String rest(InputStream in) throws IOException {
    return restOfText(new InputStreamReader(in, StandardCharsets.ISO_8859_1));
  }

  private static String restOfText(Reader in) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int c = in.read(); c >= 0; c = in.read()) {
      text.append((char) c);
    }
    return text.toString();
  }

  private void iterators() {
    for (Supplier<List<String>> list :
        Arrays.<Supplier<List<String>>>asList(
            () -> new ArrayList<>(WORDS),
            () -> new LinkedList<>(WORDS),
            () -> new Vector<>(WORDS))) {
      add(() -> list.get().iterator(), Iterator::next);
      add(
          () -> with(list.get().listIterator(), Iterator::next),
          i -> {
            i.remove();
            return i.nextIndex() + i.next();
          });
      add(
          () -> with(Collections.unmodifiableList(list.get()).iterator(), Iterator::next),
          Iterator::next);
    }
    add(() -> with(WORDS.iterator(), Iterator::next), Iterator::next);
  }

  private void graphics() {
    same(() -> new Point(1, -2));
    same(() -> new Insets(1, 2, 3, 4));
    same(() -> new Rectangle2D.Float(1, 2, 3, 4.5f));
    same(() -> AffineTransform.getRotateInstance(1, 2, 3));
    add(() -> new Line2D.Double(1, 2, 3, 4), line -> line.getP1() + " " + line.getP2());
    add(
        () -> new GeneralPath(new Ellipse2D.Float(1, 2, 3, 4)),
        path -> path.getBounds2D() + " " + path.contains(2, 4));
    same(() -> new QName("urn:shop", "order", "s"));
  }

  private void xml() {
    String text =
        "<s:order xmlns:s='urn:shop' note='a&#10;&#39;'><!--c--><line>tea &amp; <![CDATA[<b>]]></line><?go now?></s:order>";
    add(() -> Xml.document(text), Xml::text);
    add(
        () -> Xml.elementWithoutNamespaces(text),
        e -> e.getLocalName() + e.getAttribute("note") + e.getTextContent());
    add(
        () -> Xml.element("<a xmlns='urn:a'><b/></a>").getFirstChild(),
        b -> b.getNamespaceURI() + b.getLocalName());
    add(() -> Xml.document(""), Xml::text);
  }
}
