package dev.holdfast.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.runtime.tape.Defaults;
import dev.holdfast.runtime.tape.Exchange;
import dev.holdfast.runtime.tape.Hub;
import dev.holdfast.runtime.tape.Player;
import dev.holdfast.runtime.tape.Rows;
import dev.holdfast.runtime.tape.Source;
import dev.holdfast.runtime.tape.TapeAgent;
import dev.holdfast.runtime.tape.TestScope;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the code under test prepared answers in place of the outside world's, until it is closed.
 *
 * <pre>{@code
 * try (Tape tape = Tape.play(Billing.class).clock("2024-03-01T10:15:30Z").env("MODE", "fast")) {
 *   assertEquals("2024-03-31", Billing.dueDate());
 * }
 * }</pre>
 *
 * <p>A tape plays to every thread but those of other tests, and only one is in use at a time. What
 * it has no answer for goes to the real world.
 */
public final class Tape implements AutoCloseable {
  private final Player player = new Player(Collections.emptyList());
  private final Defaults defaults = new Defaults();
  private final Class<?>[] classes;
  private final @Nullable Source previous;
  private boolean attached;
  private boolean closed;

  private Tape(Class<?>[] classes) {
    this.classes = classes;
    player.limitTo(new TestScope());
    previous = Hub.share(player);
  }

  /**
   * Starts an empty tape. It plays to all of the program and its libraries; the classes named here
   * are initialized before it does, and it fails if they cannot be rewritten.
   */
  public static Tape play(Class<?>... classes) {
    return new Tape(classes.clone());
  }

  /** A row for {@link #query}: a column's name or number, its value, the next column, and so on. */
  public static Map<Object, @Nullable Object> row(@Nullable Object... columnsAndValues) {
    requirePairs(columnsAndValues, "column");
    Map<Object, @Nullable Object> row = new LinkedHashMap<>();
    for (int i = 0; i < columnsAndValues.length; i += 2) {
      row.put(Objects.requireNonNull(columnsAndValues[i], "column"), columnsAndValues[i + 1]);
    }
    return row;
  }

  /** What clocks and calendars read, such as {@code 2024-03-01T10:15:30Z}. The last is repeated. */
  public Tape clock(String... instants) {
    return addEach(Kind.CLOCK, "", () -> Stream.of(instants).map(t -> Instant.parse(t).toString()));
  }

  /** What {@link System#nanoTime} reads. The last is repeated. */
  public Tape nanoTime(long... readings) {
    return addEach(Kind.NANO_TIME, "", () -> LongStream.of(readings).boxed());
  }

  /**
   * What unseeded generators draw when asked in one way, such as {@code nextInt(6)} or {@code
   * nextDouble()}, which {@link Math#random} asks too. The draws of {@code nextBytes(16)} are hex.
   */
  public Tape random(String question, Object... draws) {
    return addEach(Kind.RANDOM, question, () -> Stream.of(draws));
  }

  /** What unseeded generators draw when asked for an int, whatever its bounds. */
  public Tape randomInts(int... draws) {
    return addEach(Kind.RANDOM, Player.ANY_INT, () -> IntStream.of(draws).boxed());
  }

  /** Makes up any further draws and UUIDs from a seed, for code that draws too many to list. */
  public Tape randomSeed(long seed) {
    return add(Kind.RANDOM, Player.SEED, seed);
  }

  /** What {@link UUID#randomUUID} gives. */
  public Tape uuids(String... uuids) {
    return addEach(Kind.UUID, "", () -> Stream.of(uuids).map(u -> UUID.fromString(u).toString()));
  }

  /** What standard input holds, in UTF-8. */
  public Tape input(String text) {
    return add(Kind.INPUT, "", text);
  }

  public Tape input(byte[] bytes) {
    return add(Kind.INPUT, "", bytes.clone());
  }

  /** An environment variable; null means that it is not set. */
  public Tape env(String name, @Nullable String value) {
    return add(Kind.ENV, name, value);
  }

  /** A system property; null means that it is not set. */
  public Tape property(String name, @Nullable String value) {
    return add(Kind.PROPERTY, name, value);
  }

  /** The default locale, as a language tag such as {@code de-DE}. */
  public Tape locale(String languageTag) {
    defaults.apply(new Answer(Kind.LOCALE, "", languageTag));
    return this;
  }

  /** The default time zone, such as {@code Europe/Berlin}. */
  public Tape timeZone(String id) {
    closingOnFailure(() -> ZoneId.of(id, ZoneId.SHORT_IDS));
    defaults.apply(new Answer(Kind.TIME_ZONE, "", id));
    return this;
  }

  /** The default charset. */
  public Tape charset(String name) {
    return addEach(Kind.CHARSET, "", () -> Stream.of(Charset.forName(name).name()));
  }

  /** Makes sleeps end at once. A clock that has given its last reading moves on by as much. */
  public Tape skipSleeps() {
    return add(Kind.SLEEP, "", null);
  }

  /**
   * The response to a request such as {@code GET https://example.com/rates}; the last one is
   * repeated. With any response on the tape, no HTTP request leaves the JVM.
   *
   * @param status 0 for a server that cannot be reached
   * @param headers a name, its value, the next name, and so on
   */
  public Tape http(String request, int status, String body, String... headers) {
    return http(request, status, body.getBytes(UTF_8), headers);
  }

  public Tape http(String request, int status, byte[] body, String... headers) {
    closingOnFailure(() -> requirePairs(headers, "header"));
    List<Object> parts = new ArrayList<>(Arrays.asList(status, body));
    parts.addAll(Arrays.asList(headers));
    return add(Kind.HTTP, request, Exchange.of(parts));
  }

  /** Makes {@code DriverManager} connect to this tape. Any query or update on it does so too. */
  public Tape database() {
    return add(Kind.DATABASE, "", null);
  }

  /** The rows of a query, which is followed by its parameters: {@code ... WHERE id = ? [7]}. */
  @SafeVarargs
  public final Tape query(String sql, Map<Object, @Nullable Object>... rows) {
    Rows result = new Rows();
    for (Map<Object, @Nullable Object> row : rows) {
      result.addRow();
      row.forEach(result::set);
    }
    return add(Kind.QUERY, sql, result);
  }

  /** How many rows a command changes, where that is not one. */
  public Tape update(String sql, int count) {
    return add(Kind.UPDATE, sql, count);
  }

  /** The SQL commands, and the HTTP requests other than GET and HEAD with their bodies, so far. */
  public List<String> sent() {
    return player.sent();
  }

  /** Fails if the code asked one thing while the answer to another was left unplayed. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    Hub.share(previous);
    defaults.close();
    String mismatch = player.mismatch();
    if (mismatch != null) {
      throw new AssertionError(mismatch);
    }
  }

  private Tape add(Kind kind, String key, @Nullable Object value) {
    return addEach(kind, key, () -> Stream.of(value));
  }

  private Tape addEach(Kind kind, String key, Supplier<Stream<?>> values) {
    closingOnFailure(
        () -> {
          attach();
          values.get().forEach(value -> player.add(new Answer(kind, key, value)));
        });
    return this;
  }

  /** Left until it is needed, since a locale or a time zone plays without. */
  private void attach() {
    if (!attached) {
      attached = true;
      TapeAgent.ensureInstalled();
      Stream.of(classes).forEach(TapeAgent::prepare);
    }
  }

  /** A chain of calls that throws never reaches the try statement that would close the tape. */
  private void closingOnFailure(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | LinkageError e) {
      close();
      throw e;
    }
  }

  private static void requirePairs(@Nullable Object[] values, String what) {
    if (values.length % 2 != 0) {
      throw new IllegalArgumentException("The last " + what + " has no value");
    }
  }
}
