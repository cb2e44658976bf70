package dev.holdfast.runtime.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.runtime.state.StateText;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SecretsTest {
  private static final String JWT =
      encoded("{\"alg\":\"HS256\"}")
          + "."
          + encoded("{\"sub\":\"ann\",\"role\":\"admin\"}")
          + ".c2lnbmF0dXJl";

  private final Secrets secrets = new Secrets(List.of(), List.of());

  record Header(String name, String value) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Login(String note, char[] password, int pin, Header header, Map<String, Object> options) {}

  @ParameterizedTest
  @CsvSource({
    "password, hunter2!, xxxxxx2!",
    "PGPASSWORD, Tr0ub4dor, Xx1xx1xxy",
    "X-Api-Key, abc-DEF, xxx-XXY",
    "clientSecret, opensesame, xxxxxxxxxy",
    "getAccessToken, qwerty, xxxxxy",
    "cvv, 937, 112",
    "passwordHash, 0f3a9c77d2e41b08, 1a1a1a11a1a11a12",
    "token, k3Jd92mfA7xQp1, x1Xx11xxX1xXx2",
    "authorization, Bearer abc123, Bearer xxx112",
    "account_number, 55512345, 11111112"
  })
  void masksByName(String name, String value, String standIn) {
    assertThat(secrets.mask(name, value)).isEqualTo(standIn);
    assertThat(secrets.replacements()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "token|identifier",
        "nextToken|123456789012345",
        "key|9f86d081884c7d659a2feaa0c55ad015",
        "cacheKey|user42page17size",
        "passwordPolicy|strict",
        "PWD|/home/ann",
        "pass|second",
        "password|${db.password}",
        "pin|left",
        "text|Bad password: too short",
        "text|1700000000000",
        "text|0.4111111111111111",
        "text|where password = ? and a=b",
        "text|java.lang.Object@1b6d3586",
        "text|Basic usage of the Bearer scheme.",
        "text|2024-01-15",
        "text|4111111111111112",
        "text|ASIA_PACIFIC_SOUTH_EAST",
        "text|jdbc:postgresql://db:5432/shop",
        "text|lodash@4.17.21"
      })
  void leavesOrdinaryValuesAlone(String name, String value) {
    assertThat(secrets.mask(name, value)).isEqualTo(value);
    assertThat(secrets.replacements()).isZero();
  }

  static Stream<String[]> texts() {
    return Stream.of(
        new String[] {"to Ann.Lee@acme.com.", "to Xxx.Xxy@xxxy.com."},
        new String[] {"paid 4539 1488 0343 6467", "paid 4539 1111 1111 1123"},
        new String[] {"DE89 3704 0044 0532 0130 00", "DE36 1111 1111 1111 1111 12"},
        new String[] {"ssn 078-05-1120", "ssn 111-11-1112"},
        new String[] {"amqp://app:s3cr3t@mq.acme.com/v", "amqp://app:x1xx1y@mq.acme.com/v"},
        new String[] {
          "jdbc:h2:db?user=sa&password=tiger&x=1", "jdbc:h2:db?user=sa&password=xxxxy&x=1"
        },
        new String[] {"{\"a\":1,\"apiKey\": \"a b\"}", "{\"a\":1,\"apiKey\": \"x y\"}"},
        new String[] {"<password>tiger</password>", "<password>xxxxy</password>"},
        new String[] {"-Ddb.password=tiger", "-Ddb.password=xxxxy"},
        new String[] {"Host: a\r\nCookie: id=abc\r\n", "Host: a\r\nCookie: xx=xxy\r\n"},
        new String[] {"Basic " + encoded("ann:tiger"), "Basic " + encoded("ann:xxxxy")},
        new String[] {"id AKIA" + "QWERTYUIOPASDFGH", "id AKIA" + "XXXXXXXXXXXXXXXY"},
        new String[] {pem("MIIEvQ\nIBADAN"), pem("XXXXxX\nXXXXXY")});
  }

  @ParameterizedTest
  @MethodSource("texts")
  void masksByShapeOnce(String text, String masked) {
    assertThat(secrets.maskText(text)).isEqualTo(masked);
    assertThat(new Secrets(List.of(), List.of()).maskText(masked)).isEqualTo(masked);
  }

  @Test
  void aMaskedJwtStillParses() {
    String masked = secrets.maskText(JWT);

    String claims =
        new String(Base64.getUrlDecoder().decode(masked.split("\\.")[1]), StandardCharsets.UTF_8);
    assertThat(claims).matches("\\{\"sub\":\"x+y\"}");
    assertThat(masked).hasSameSizeAs(JWT).doesNotContain("c2lnbmF0dXJl");
    assertThat(secrets.mask("authorization", "Bearer " + JWT)).isEqualTo("Bearer " + masked);
    assertThat(secrets.maskText(masked)).isEqualTo(masked);
  }

  @Test
  void aStandInTellsOnlyTheShapeAndOrder() {
    Secrets other = new Secrets(List.of(), List.of());

    assertThat(secrets.mask("password", "tiger")).isEqualTo(other.mask("password", "zebra"));
    assertThat(secrets.mask("password", "zebra")).isNotEqualTo(secrets.mask("password", "tiger"));
  }

  @Test
  void masksAGraphAndFollowsItsSecretsToUnnamedPlaces() {
    Map<String, Object> options = new TreeMap<>();
    options.put("api_key", "k-83hd72".getBytes(StandardCharsets.UTF_8));
    options.put("args", new String[] {"--db-password", "letmein", "plain"});
    Login login =
        new Login(
            "was hunter22", "hunter22".toCharArray(), 4821, new Header("Cookie", "crumb"), options);
    options.put("self", login);
    Object value = new Snapshot(live -> null, 1000).take(login);

    secrets.mask("login", value);

    assertThat(StateText.write(Map.of("login", value)))
        .doesNotContain("hunter22", "4821", "crumb", "83hd72", "letmein")
        .contains("was xxxxxx12", "text \"xxxxxx12\"", "api_key", "--db-password", "plain");
    assertThat(secrets.replacements()).isEqualTo(6);
  }

  @Test
  void followsSecretVariables() {
    secrets.follow(
        Map.of(
            "DB_PASSWORD",
            "postgres",
            "SHOP_TOKEN",
            "opaque-word",
            "HOME",
            "/home/ann",
            "URL",
            "x://u:inurl99@h"));

    assertThat(secrets.maskText("postgresql postgres opaque-word /home/ann inurl99"))
        .isEqualTo("postgresql xxxxxxxy xxxxxx-xxxy /home/ann xxxxx12");
  }

  @Test
  void masksACallByItsNameOrFirstArgument() {
    List<String> types = List.of("java.lang.String", "java.lang.String");
    Call header = new Call("Request", "setHeader", types, List.of("X-Auth-Token", "abcdef"));
    Call setter = new Call("User", "setPassword", types.subList(0, 1), List.of("tiger"));

    assertThat(secrets.mask(header).arguments).containsExactly("X-Auth-Token", "xxxxxy");
    assertThat(secrets.mask(setter).arguments).containsExactly("xxxxy");
  }

  @Test
  void usersAddAndRemoveRules() {
    Secrets custom =
        new Secrets(List.of("memberId", "dsn*"), List.of("CUST-(\\d+)"), List.of("fortuneCookie"));

    assertThat(custom.mask("OLD_MEMBER_ID", "abc")).isEqualTo("xxy");
    assertThat(custom.mask("dsnOfShop", "abcd")).isEqualTo("xxxy");
    assertThat(custom.maskText("for CUST-9087")).isEqualTo("for CUST-1112");
    assertThat(custom.mask("fortuneCookie", "luck")).isEqualTo("luck");
    assertThatThrownBy(() -> new Secrets(List.of(), List.of("(")))
        .hasMessageContaining("is not a regular expression");
  }

  @Property(seed = "1", tries = 500)
  void anyNamedSecretKeepsItsLengthAndIsMaskedOnce(@ForAll String secret) {
    String masked = (String) secrets.mask("password", secret);

    assertThat(masked).hasSameSizeAs(secret);
    assertThat(new Secrets(List.of(), List.of()).mask("password", masked)).isEqualTo(masked);
  }

  @Test
  void anyMixOfFragmentsKeepsItsLength() {
    String[] fragments = {
      "password",
      "=",
      ":",
      "\"",
      "'",
      "\\",
      " ",
      "\n",
      "@",
      "://",
      "a.bc",
      "<",
      ">",
      "</",
      "Bearer ",
      "Basic ",
      "eyJ",
      ".eyJ",
      JWT,
      "4111111111111111",
      "-",
      "DE89",
      "é",
      "%40",
      "YTpi",
      "cookie",
      "-----BEGIN PRIVATE KEY-----",
      "-----END",
      "sk-",
      "7"
    };
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(9), 0, fragments.length).forEach(n -> text.append(fragments[n]));

      assertThat(secrets.maskText(text.toString())).hasSameSizeAs(text);
    }
  }

  private static String pem(String body) {
    return "-----BEGIN PRIVATE" + " KEY-----\n" + body + "\n-----END PRIVATE KEY-----\n";
  }

  private static String encoded(String text) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(text.getBytes(StandardCharsets.UTF_8));
  }
}
