package dev.holdfast.runtime.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Snapshot;
import dev.holdfast.runtime.state.StateText;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PersonalDataTest {
  private final Secrets secrets = createSecrets();

  record Passport(String number, String country) {}

  record Person(
      LocalDate birthDate,
      Date dob,
      Calendar born,
      long mobile,
      Passport document,
      List<Object> unnamed) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "phoneNumber|+1 (415) 867-5309 x12|+1 (415) 200-0001 x12",
        "HOME_PHONE|020 7946 0958|020 7200 0001",
        "setMobileNo|13812345678|13812000001",
        "telephonenumber|867-5309|200-0001",
        "street|Baker Street|Xxxxx Xxxxxy",
        "address_line_2|Flat 4B, Elm Row|Xxxx 1Y, Xxx Xxy",
        "shippingAddress|12 Elm St., Salem, OR 97301|11 Xxx Xy., Xxxxy, OR 11112",
        "address|Königsallee 27|Xxxxxxxxxxx 12",
        "dateOfBirth|1979-11-23|1979-02-02",
        "DOB|23/11/1979|02/02/1979",
        "birthday|5/9/79|2/2/79",
        "birth_date|19791123|19790202",
        "bornOn|November 23, 1979|November 01, 1979",
        "bday|791123|790202",
        "birthDateIso|23. März 1979|01. März 1979",
        "phoneE164|415–867–5309|415–200–0001",
        "phones|Home: 867-5309, 867-1234 / 867-4321|Home: 200-0001, 200-0002 / 200-0003",
        "address|Flat 3.1, 12 Elm Row|Xxxx 1.2, 11 Xxx Xxy",
        "passportNo|K7730912|K1111112",
        "driversLicence|D123-4567-8901|D111-1111-1112",
        "national_id|046 454 286|111 111 126",
        "taxId|12-3456780|11-1111112",
        "dni|12345678Z|11111112L",
        "idCard|11010519491231002X|110101199002020012"
      })
  void masksByNameWithAValidPlaceholder(String name, String value, String placeholder) {
    assertThat(secrets.mask(name, value)).isEqualTo(placeholder);
    assertThat(createSecrets().mask(name, placeholder)).isEqualTo(placeholder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ipAddress|10.20.30.40",
        "address|0x7ffe1234",
        "address|140737488355328",
        "address|db.internal:5432",
        "address|localhost",
        "address|B12",
        "macAddress|00 1A 2B 3C 4D 5E",
        "token|0x7fffffff1234abcd",
        "phoneCount|12345678",
        "phoneId|12345678",
        "phone|Pixel 9",
        "mobile|yes",
        "birthPlace|12 Elm St",
        "birthday|unknown",
        "license|Apache 2.0",
        "documentId|12345678",
        "taxRate|1900",
        "date|1979-11-23",
        "text|Street: must not be blank",
        "text|Invalid phone: too short"
      })
  void leavesLookAlikesAlone(String name, String value) {
    assertThat(secrets.mask(name, value)).isEqualTo(value);
  }

  static Stream<String[]> createTexts() {
    return Stream.of(
        new String[] {
          "{\"phones\": [\"867-5309\"], \"n\": 1}", "{\"phones\": [\"200-0001\"], \"n\": 1}"
        },
        new String[] {
          "{\"passport\":{\"of\":\"2024\",\"number\":\"K7730912\"}}",
          "{\"passport\":{\"of\":\"2024\",\"number\":\"K1111112\"}}"
        },
        new String[] {"{\"mobile\": 4158675309}", "{\"mobile\": 4152000001}"},
        new String[] {
          "<phone type=\"home\">867-5309</phone>", "<phone type=\"home\">200-0001</phone>"
        },
        new String[] {"<p dob='1979-11-23'/>", "<p dob='1979-02-02'/>"},
        new String[] {
          "- street: 12 Elm Row\n  city: Salem\n", "- street: 11 Xxx Xxy\n  city: Salem\n"
        },
        new String[] {
          "phones:\n  - 867 5309\nid: 8675300\n", "phones:\n  - 200 0001\nid: 8675300\n"
        },
        new String[] {
          "Ann[tel=415 867 5309, street=12 Elm Row, age=4]",
          "Ann[tel=415 200 0001, street=11 Xxx Xxy, age=4]"
        },
        new String[] {
          "Phone number: 867-5309. Date of birth: 23.11.1979.",
          "Phone number: 200-0001. Date of birth: 02.02.1979."
        },
        new String[] {
          "id,Home Address,Date of Birth\r\n7,\"12 Elm Row, Salem\",1979-11-23\r\n",
          "id,Home Address,Date of Birth\r\n7,\"11 Xxx Xxy, Xxxxy\",1979-02-02\r\n"
        },
        new String[] {"{\"dob\":[1979,11,23]}", "{\"dob\":[1979,02,02]}"},
        new String[] {
          "tel=%2B14158675309&dob=1979%2F11%2F23&street=12+Elm+Row",
          "tel=%2B14152000001&dob=1979%2F02%2F02&street=11+Xxx+Xxy"
        },
        new String[] {
          "Members, 2024\r\rName, full;Born (d.m.y);Phone\rAnn;23.11.1979;867-5309\r",
          "Members, 2024\r\rName, full;Born (d.m.y);Phone\rAnn;02.02.1979;200-0001\r"
        },
        new String[] {"secret: !!binary |\n  dGlnZXI\n", "secret: !!binary |\n  xXxxXXY\n"},
        new String[] {"\"secret\": |\n  tiger\n", "\"secret\": |\n  xxxxy\n"},
        new String[] {"secret = '''\ntiger\n'''\n", "secret = '''\nxxxxy\n'''\n"},
        new String[] {"jdbc:oracle:thin:ann/tiger@db", "jdbc:oracle:thin:ann/xxxxy@db"},
        new String[] {
          "INSERT INTO u (n, pwd, tel) VALUES (f(1, 2), 'tiger', '867-5309'), ('a', 'lynxes', ?)",
          "INSERT INTO u (n, pwd, tel) VALUES (f(1, 2), 'xxxxy', '200-0001'), ('a', 'xxxxxy', ?)"
        },
        new String[] {
          "run --port 80 --password tiger7 --secret is optional",
          "run --port 80 --password xxxxx2 --secret is optional"
        },
        new String[] {"user;password\nann;tiger\n", "user;password\nann;xxxxy\n"});
  }

  @ParameterizedTest
  @MethodSource("createTexts")
  void masksWhatATextNames(String text, String masked) {
    assertThat(secrets.maskText(text)).isEqualTo(masked);
    assertThat(createSecrets().maskText(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @CsvSource({
    "dob,1979-02-02,1979-04-04",
    "dob,1 March 1979,1 March 1978",
    "phone,415 200 0001,415 200 0002",
    "passport,K1111145,K1111112",
    "cvv,112,113"
  })
  void masksARealValueThatHasAPlaceholdersForm(String name, String value, String placeholder) {
    secrets.expectUnmaskedInput();

    assertThat(secrets.mask(name, value)).isEqualTo(placeholder);
    assertThat(secrets.mask(name, value)).isEqualTo(placeholder);
    assertThat(secrets.mask(name, placeholder)).isEqualTo(placeholder);
    assertThat(createSecrets().mask(name, placeholder)).isEqualTo(placeholder);
  }

  @ParameterizedTest
  @CsvSource({"UTF-16LE", "UTF-16BE"})
  void masksUtf16Bytes(Charset charset) {
    Node bytes =
        new Node(Node.Kind.ARRAY, "[B")
            .withElements("\uFEFFid,phone\n1,867-5309\n".getBytes(charset));

    secrets.mask(null, bytes);

    assertThat(bytes.elements()).isEqualTo("\uFEFFid,phone\n1,200-0001\n".getBytes(charset));
  }

  @Test
  void followsAValueIntoOtherFormats() {
    secrets.learn("phone", "+1 415-867-5309");
    secrets.learn("dob", "1979-11-23");
    secrets.learn("address", "12 Elm Row, Salem");

    assertThat(
            secrets.maskText(
                "4158675309 (415) 867-5309 11/23/1979 23 Nov 1979 12 ELM ROW, SALEM; 12 Elm Row in Salem"))
        .isEqualTo(
            "4152000001 (415) 200-0001 02/02/1979 01 Nov 1979 11 XXX XXY, XXXXY; 11 Xxx Xxy in Salem");
  }

  @Test
  void followsANormalizedPhoneNumberBackToItsInput() {
    secrets.learn("tel", "4158675309");

    assertThat(secrets.maskText("(415) 867-5309")).isEqualTo("(415) 200-0001");
  }

  @Test
  void masksDatesAndNumbersInAGraph() {
    assertThat(writeMasked(createPerson("11-23", 4158675309L, "K7730912"), secrets))
        .isEqualTo(writeMasked(createPerson("02-02", 4152000001L, "K1111112"), createSecrets()))
        .contains("1969-02-02", "4152000001", "K1111112");
  }

  @Test
  void anyMixOfFragmentsKeepsItsLength() {
    String[] fragments =
        ("phone~dob~street~address~passport~password~name~value~=~:~: ~\"~\\~ ~\n~  ~- ~|~,~[~]~{~}~<~>~</"
                + "~867-5309~1979-11-23~Mar~12 Elm~K7730912~p&ss w\"d~%~%26~+~&amp;~&#~;~\\u00~#~<![CDATA[~]]>~tel:~'''~!!a~=> ~\r~(~:thin:~/~@~ --~insert into t(~)~'")
            .split("~");
    Random random = new Random(1);
    secrets.learn("password", "p&ss w\"d");
    for (int i = 0; i < 50_000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(10), 0, fragments.length).forEach(n -> text.append(fragments[n]));

      assertThat((String) secrets.mask(fragments[i % 7], text.toString())).hasSameSizeAs(text);
    }
  }

  private static Person createPerson(String monthDay, long mobile, String passport) {
    LocalDate date = LocalDate.parse("1969-" + monthDay);
    Instant midnight = Instant.parse(date.minusDays(1) + "T23:00:00Z");
    return new Person(
        date,
        Date.from(midnight),
        GregorianCalendar.from(midnight.atZone(ZoneId.of("UTC"))),
        mobile,
        new Passport(passport, "NZ"),
        List.of(date.atStartOfDay(), new java.sql.Date(midnight.toEpochMilli()), mobile));
  }

  private static String writeMasked(Person person, Secrets secrets) {
    return StateText.write(
        Map.of("person", secrets.mask(null, new Snapshot(live -> null, 1000).take(person))));
  }

  private static Secrets createSecrets() {
    return new Secrets(List.of(), List.of());
  }
}
