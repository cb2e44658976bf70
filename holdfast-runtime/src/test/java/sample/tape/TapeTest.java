package sample.tape;

import static dev.holdfast.runtime.Tape.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.runtime.Tape;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Hub;
import dev.holdfast.runtime.tape.Noting;
import dev.holdfast.runtime.tape.Player;
import dev.holdfast.runtime.tape.Source;
import dev.holdfast.runtime.tape.TapeAgent;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.InputStreamReader;
import java.math.BigInteger;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Scanner;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Outside Holdfast's own packages, which are never rewritten. Here the test is the program. */
@SuppressWarnings({
  "JavaUtilDate",
  "JavaTimeDefaultTimeZone",
  "DefaultCharset",
  "StringCaseLocaleUsage"
})
class TapeTest {
  private static final String NOON = "2024-03-01T12:00:00Z";
  private static final long MILLIS = Instant.parse(NOON).toEpochMilli();
  private static final Random MADE_BEFORE_ATTACHING = new Random();

  @BeforeAll
  static void attach() {
    TapeAgent.ensureInstalled();
  }

  @Test
  void playsEveryClock() {
    Supplier<Instant> instant = Instant::now;
    Supplier<Date> date = Date::new;
    LongSupplier millis = System::currentTimeMillis;
    try (Tape tape =
        Tape.play(TapeTest.class).clock(NOON).nanoTime(5, 9).timeZone("Pacific/Auckland")) {
      assertThat(
              List.of(
                  millis.getAsLong(),
                  System.currentTimeMillis(),
                  new Date().getTime(),
                  date.get().getTime(),
                  instant.get().toEpochMilli(),
                  Clock.systemUTC().millis(),
                  Calendar.getInstance().getTimeInMillis(),
                  new GregorianCalendar().getTimeInMillis()))
          .containsOnly(MILLIS);
      assertThat(LocalDateTime.now()).isEqualTo("2024-03-02T01:00");
      assertThat(LocalDate.now(ZoneId.of("UTC"))).isEqualTo("2024-03-01");
      assertThat(Instant.now(Clock.fixed(Instant.EPOCH, ZoneId.of("UTC"))))
          .isEqualTo(Instant.EPOCH);
      assertThat(List.of(System.nanoTime(), System.nanoTime(), System.nanoTime()))
          .containsExactly(5L, 9L, 9L);
    }
    assertThat(System.currentTimeMillis()).isGreaterThan(MILLIS);
  }

  @Test
  void skippedSleepsMoveTheClock() throws Exception {
    try (Tape tape = Tape.play(TapeTest.class).clock(NOON).skipSleeps()) {
      Instant start = Instant.now();
      Thread.sleep(3_000);
      TimeUnit.SECONDS.sleep(2);
      assertThat(Duration.between(start, Instant.now())).isEqualTo(Duration.ofSeconds(5));
    }
  }

  @Test
  void playsEveryKindOfChanceButLeavesSeedsAlone() {
    String id = "123e4567-e89b-42d3-a456-426614174000";
    int seeded = new Random(42).nextInt(6);
    IntUnaryOperator reference = MADE_BEFORE_ATTACHING::nextInt;
    try (Tape tape =
        Tape.play(TapeTest.class)
            .random("nextInt(6)", 10, 11, 12, 13, 14, 15, 16, 17)
            .random("nextDouble()", 0.25)
            .random("nextBytes(2)", "7f01", "0102")
            .uuids(id)) {
      assertThat(new Random(42).nextInt(6)).isEqualTo(seeded);
      assertThat(
              List.of(
                  reference.applyAsInt(6),
                  new Random().nextInt(6),
                  new SecureRandom().nextInt(6),
                  ThreadLocalRandom.current().nextInt(0, 6),
                  new SplittableRandom().nextInt(6),
                  RandomGenerator.of("Random").nextInt(6)))
          .containsExactly(10, 11, 12, 13, 14, 15);
      assertThat(new Random().ints(2, 0, 6).toArray()).containsExactly(16, 17);
      assertThat(Math.random()).isEqualTo(0.25);
      byte[] bytes = new byte[2];
      new SecureRandom().nextBytes(bytes);
      assertThat(bytes).containsExactly(127, 1);
      assertThat(new BigInteger(16, new SecureRandom())).isEqualTo(258);
      assertThat(UUID.randomUUID()).hasToString(id);
    }
  }

  @Test
  void whatWasNotedPlaysBackAfterStorage() {
    Supplier<String> program =
        () -> {
          List<Integer> deck = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9));
          Collections.shuffle(deck);
          return deck
              + " "
              + UUID.randomUUID()
              + Instant.now()
              + new Random().nextGaussian()
              + System.nanoTime();
        };
    Noting noting = new Noting(Source.LIVE);
    Hub.use(noting);
    String live = program.get();
    Hub.use(new Player(noting.since(0).stream().map(Answer::toCall).map(Answer::of).toList()));
    String played = program.get();
    Hub.use(null);
    assertThat(played).isEqualTo(live);
  }

  @Test
  void failsWhenTheCodeAsksSomethingElse() {
    Tape tape = Tape.play(TapeTest.class).random("nextInt(6)", 4);
    assertThat(new Random().nextInt(8)).isLessThan(8);
    assertThatThrownBy(tape::close)
        .hasMessage("The code asked for nextInt(8) but the tape holds nextInt(6)");
  }

  @Test
  void aStaticInitializerTakesNoAnswer() {
    try (Tape tape = Tape.play(TapeTest.class).randomInts(-7)) {
      assertThat(Late.DRAWN).isNotNegative();
      assertThat(new Random().nextInt(5)).isEqualTo(-7);
    }
  }

  @Test
  void playsSurroundingsAndPutsThemBack() throws Exception {
    Locale locale = Locale.getDefault();
    try (Tape tape =
        Tape.play(TapeTest.class)
            .env("MODE", "fast")
            .env("PATH", null)
            .property("tape.size", "12")
            .locale("tr-TR")
            .charset("UTF-16BE")
            .input("one\ntwo\n")) {
      assertThat(System.getenv("MODE")).isEqualTo("fast");
      assertThat(System.getenv().getOrDefault("PATH", "unset")).isEqualTo("unset");
      assertThat(Integer.getInteger("tape.size", 3)).isEqualTo(12);
      assertThat(System.getProperty("tape.other", "default")).isEqualTo("default");
      assertThat("I".toLowerCase() + String.format(" %.1f", 1.5)).isEqualTo("ı 1,5");
      assertThat("a".getBytes()).containsExactly(0, 'a');
      assertThat(new Scanner(System.in, UTF_8).nextLine()).isEqualTo("one");
      assertThat(new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines())
          .containsExactly("two");
    }
    assertThat(Locale.getDefault()).isEqualTo(locale);
  }

  @Test
  void aBadAnswerLeavesNoTapePlaying() {
    assertThatThrownBy(() -> Tape.play(TapeTest.class).env("MODE", "fast").clock("noon"))
        .hasMessageContaining("noon");
    assertThat(System.getenv("MODE")).isNull();
  }

  @Test
  void answersHttpWithoutASocket() throws Exception {
    String url = "http://127.0.0.1:1/rates";
    try (Tape tape =
        Tape.play(TapeTest.class)
            .http("GET " + url, 200, "1.25", "Content-Type", "text/plain")
            .http("POST " + url, 404, "no")) {
      assertThat(URI.create(url).toURL().openStream()).hasContent("1.25");
      HttpURLConnection post = (HttpURLConnection) URI.create(url).toURL().openConnection();
      post.getOutputStream().write('x');
      assertThatThrownBy(post::getInputStream).isInstanceOf(FileNotFoundException.class);
      assertThat(post.getErrorStream()).hasContent("no");

      HttpClient client = HttpClient.newHttpClient();
      HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url));
      HttpResponse<String> response =
          client.send(request.build(), HttpResponse.BodyHandlers.ofString());
      assertThat(response.body()).isEqualTo("1.25");
      assertThat(response.headers().firstValue("content-type")).contains("text/plain");
      request.POST(HttpRequest.BodyPublishers.ofString("y"));
      assertThat(
              client
                  .sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
                  .get()
                  .statusCode())
          .isEqualTo(404);
      assertThat(tape.sent()).containsExactly("POST " + url + " x", "POST " + url + " y");
    }
  }

  @Test
  void answersDriverManagerWithoutADatabase() throws Exception {
    try (Tape tape =
            Tape.play(TapeTest.class)
                .query(
                    "SELECT * FROM stock WHERE id = ? [7]",
                    row("name", "tea", "price", "2.50", 3, null));
        Connection connection = DriverManager.getConnection("jdbc:none:shop")) {
      PreparedStatement select = connection.prepareStatement("SELECT *\n  FROM stock WHERE id = ?");
      select.setInt(1, 7);
      ResultSet rows = select.executeQuery();
      assertThat(rows.next()).isTrue();
      assertThat(rows.getString("NAME") + rows.getBigDecimal("price") + rows.getInt(3))
          .isEqualTo("tea2.500");
      assertThat(rows.wasNull()).isTrue();
      assertThat(rows.next()).isFalse();
      assertThat(connection.createStatement().executeUpdate("DELETE FROM stock")).isOne();
      connection.commit();
      assertThat(tape.sent()).containsExactly("DELETE FROM stock", "COMMIT");
    }
  }

  private static final class Late {
    static final int DRAWN = new Random().nextInt(5);
  }
}
