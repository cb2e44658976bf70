package dev.holdfast.explore.diff;

import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A value as text that says only what a caller can see, and never which class implements it. */
final class Sight {
  static final String OBJECT = "an object";
  private static final int MOST_ELEMENTS = 64;

  /** Of the program's own containers, which may create their elements without end. */
  private static final int DEEPEST = 4;

  private static final int MAX_JDK_CONTAINER_DEPTH = 64;

  /** What follows the part that is shown is compared by its checksum, up to these limits. */
  private static final int MAX_TOTAL_ELEMENTS = 1 << 20;

  private static final int MAX_LAZY_ELEMENTS = 256;
  private static final int MAX_LAZY_BYTES = 1 << 14;
  private static final int MAX_SHOWN_BYTES = 1 << 14;

  /** What {@code Object.toString} gives, for a lambda too. In a rerun every hash is 1. */
  private static final Pattern IDENTITY =
      Pattern.compile(
          "(?<![\\w$.])(?:[\\w$]+\\.)*\\[*[A-Z][\\w$.]*(?:/\\w+)?;?@(?:[0-9a-f]{5,8}|1)\\b");

  private static final List<Class<?>> SHOWN_AS_TEXT =
      Arrays.asList(
          Number.class,
          CharSequence.class,
          TemporalAccessor.class,
          TemporalAmount.class,
          ZoneId.class,
          Locale.class,
          UUID.class,
          URI.class,
          URL.class,
          File.class,
          Path.class,
          Pattern.class,
          BitSet.class,
          Charset.class,
          Currency.class,
          AtomicBoolean.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          StringJoiner.class,
          StringWriter.class);

  private final Consumer<Object> onObject;
  private final Omissions omissions;
  private final Set<Object> ancestors = Collections.newSetFromMap(new IdentityHashMap<>());
  private int remainingElements = MAX_TOTAL_ELEMENTS;

  /** What descriptions have left out. */
  static final class Omissions {
    final List<SequenceTail> tails = new ArrayList<>();

    /** Whether a limit on depth or size was reached. */
    boolean isTruncated;

    /** Whether a JDK object was met whose content cannot be read. */
    boolean hasOpaqueObject;
  }

  private Sight(Consumer<Object> onObject, Omissions omissions) {
    this.omissions = omissions;
    this.onObject = onObject;
  }

  /**
   * Runs the program's code, and uses up iterators and streams. {@code onObject} gets the program's
   * objects inside {@code value}.
   */
  static String of(@Nullable Object value, Consumer<Object> onObject, Omissions omissions)
      throws IOException {
    return new Sight(onObject, omissions).of(value, 0);
  }

  /** Whether it is a stub, or a lambda that a Scenario made. */
  static boolean isStub(Object value) {
    return value instanceof Proxy || Stubs.typeOf(value) != null;
  }

  /** The rest of {@code input}: as normalized text if it is short UTF-8, else by its checksum. */
  static String describeBytes(InputStream input, UnaryOperator<String> normalize)
      throws IOException {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    CRC32 checksum = new CRC32();
    long length = 0;
    byte[] buffer = new byte[4096];
    for (int count; (count = input.read(buffer)) > 0; length += count) {
      checksum.update(buffer, 0, count);
      head.write(buffer, 0, length < MAX_SHOWN_BYTES ? count : 0);
    }
    String text = new String(head.toByteArray(), StandardCharsets.UTF_8);
    return length == head.size() && text.indexOf(0xfffd) < 0
        ? ofText(normalize.apply(text))
        : length + " bytes with checksum " + Long.toHexString(checksum.getValue());
  }

  static String ofText(String original) {
    String text =
        original.indexOf(File.separatorChar) < 0
            ? original
            : original.replace(Scratch.folder().toString(), ".");
    return Literals.quote(
        text.indexOf('@') < 0 ? text : IDENTITY.matcher(text).replaceAll("<identity>"), '"');
  }

  static String nameOf(Class<?> type) {
    return Access.PUBLIC.canName(type) || Types.packageOf(type).isEmpty()
        ? type.getSimpleName()
        : Access.PUBLIC.nearest(type).getSimpleName();
  }

  private String of(@Nullable Object value, int depth) throws IOException {
    if (value == null) {
      return "null";
    } else if (Literals.isPlain(value)) {
      return plain(value);
    } else if (value instanceof Enum && !isJdkSingleton(value)) {
      return ((Enum<?>) value).name();
    } else if (value instanceof Class) {
      return nameOf((Class<?>) value) + ".class";
    } else if (isStub(value)) {
      return OBJECT;
    } else if (depth > DEEPEST && !Types.isJdk(value.getClass()) && !value.getClass().isArray()) {
      omissions.isTruncated |= value instanceof Iterable || value instanceof Map;
      onObject.accept(value);
      return OBJECT;
    } else if (depth > MAX_JDK_CONTAINER_DEPTH) {
      omissions.isTruncated = true;
      return OBJECT;
    } else if (!ancestors.add(value)) {
      return OBJECT;
    }
    try {
      return describeObject(value, depth);
    } finally {
      ancestors.remove(value);
    }
  }

  /** Such as {@code Comparator.naturalOrder()}: that it is an enum is an implementation detail. */
  private static boolean isJdkSingleton(Object value) {
    Class<?> type = ((Enum<?>) value).getDeclaringClass();
    return Types.isJdk(type) && !Modifier.isPublic(type.getModifiers());
  }

  private String describeObject(Object value, int depth) throws IOException {
    String asText = Literals.textIn(value);
    if (asText != null) {
      return "the text " + ofText(asText);
    }
    Iterator<?> elements = elementsOf(value);
    if (elements != null) {
      boolean isSized =
          value instanceof Collection || value instanceof Map || value.getClass().isArray();
      return describeElements(elements, !isSized, depth);
    } else if (value instanceof Map.Entry) {
      return of(((Map.Entry<?, ?>) value).getKey(), depth + 1)
          + "="
          + of(((Map.Entry<?, ?>) value).getValue(), depth + 1);
    } else if (value instanceof Optional) {
      return ((Optional<?>) value).isPresent()
          ? "Optional.of(" + of(((Optional<?>) value).get(), depth + 1) + ")"
          : "Optional.empty()";
    } else if (value instanceof Reader || value instanceof InputStream) {
      return rest(value);
    } else if (Types.isJdk(value.getClass())) {
      return ofJdk(value, depth);
    }
    // An object that a step holds is asked through its accessors instead.
    if (depth == 0) {
      return OBJECT;
    }
    onObject.accept(value);
    return ofText(String.valueOf(value));
  }

  /** A lazy sequence may be infinite, so only its start is read. */
  private String describeElements(Iterator<?> elements, boolean isLazy, int depth)
      throws IOException {
    StringJoiner text = new StringJoiner(", ", "[", "]");
    int count = 0;
    int tailHash = 0;
    for (;
        (!isLazy || count < MAX_LAZY_ELEMENTS) && remainingElements-- > 0 && elements.hasNext();
        count++) {
      String element = of(elements.next(), depth + 1);
      if (count < MOST_ELEMENTS) {
        text.add(element);
      } else {
        tailHash = 31 * tailHash + element.hashCode();
      }
    }
    omissions.isTruncated |= remainingElements < 0;
    if (isLazy && count == MAX_LAZY_ELEMENTS) {
      omissions.tails.add(() -> elements.hasNext() ? of(elements.next(), depth + 1) : null);
    }
    return count <= MOST_ELEMENTS
        ? text.toString()
        : text
            + " and "
            + (count - MOST_ELEMENTS)
            + " more with checksum "
            + Integer.toHexString(tailHash);
  }

  private static String plain(Object value) {
    if (value instanceof String) {
      return ofText((String) value);
    } else if (value instanceof Character) {
      return Literals.quote(value.toString(), '\'');
    }
    return value + (value instanceof Long ? "L" : value instanceof Float ? "f" : "");
  }

  private static @Nullable Iterator<?> elementsOf(Object value) {
    if (value.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(value))
          .mapToObj(i -> Array.get(value, i))
          .iterator();
    } else if (value instanceof Map) {
      return ((Map<?, ?>) value).entrySet().iterator();
    } else if (value instanceof BaseStream) {
      return ((BaseStream<?, ?>) value).iterator();
    } else if (value instanceof Iterable && !(value instanceof Path)) {
      return ((Iterable<?>) value).iterator();
    }
    return value instanceof Iterator ? (Iterator<?>) value : null;
  }

  private static int read(Object input) throws IOException {
    return input instanceof Reader ? ((Reader) input).read() : ((InputStream) input).read();
  }

  private String rest(Object input) throws IOException {
    StringBuilder text = new StringBuilder();
    while (text.length() < MAX_LAZY_BYTES) {
      int next = read(input);
      if (next < 0) {
        break;
      }
      text.append((char) next);
    }
    if (text.length() == MAX_LAZY_BYTES) {
      omissions.tails.add(
          () -> {
            int next = read(input);
            return next < 0 ? null : String.valueOf((char) next);
          });
    }
    return "reads as " + ofText(text.toString());
  }

  @SuppressWarnings("JavaUtilDate") // The program chose it.
  private String ofJdk(Object value, int depth) throws IOException {
    if (value instanceof AtomicReference) {
      return of(((AtomicReference<?>) value).get(), depth + 1);
    } else if (value instanceof CompletableFuture && ((CompletableFuture<?>) value).isDone()) {
      return "a future of "
          + of(
              ((CompletableFuture<?>) value)
                  .<Object>handle((result, thrown) -> thrown == null ? result : thrown)
                  .join(),
              depth + 1);
    } else if (value instanceof Throwable) {
      return "a " + nameOf(value.getClass());
    } else if (value instanceof Date) {
      return "the time " + ((Date) value).getTime();
    } else if (value instanceof Calendar) {
      return "the time " + ((Calendar) value).getTimeInMillis();
    } else if (value instanceof ByteArrayOutputStream) {
      return of(((ByteArrayOutputStream) value).toByteArray(), depth);
    } else if (value instanceof ByteBuffer) {
      ByteBuffer rest = ((ByteBuffer) value).duplicate();
      byte[] bytes = new byte[rest.remaining()];
      rest.get(bytes);
      return of(bytes, depth);
    }
    if (SHOWN_AS_TEXT.stream().anyMatch(type -> type.isInstance(value))) {
      return nameOf(value.getClass()) + " " + ofText(value.toString());
    }
    Object content = JdkValues.readContent(value);
    if (content != null) {
      return of(content, depth + 1);
    }
    omissions.hasOpaqueObject |=
        value.getClass() != Object.class && !value.getClass().isSynthetic();
    return OBJECT;
  }
}
