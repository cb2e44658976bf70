package dev.holdfast.worker.effects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.worker.effects.LocationPlaceholders.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocationPlaceholdersTest {
  @TempDir Path directory;
  private LocationPlaceholders placeholders;

  @BeforeEach
  void createPlaceholders() {
    placeholders = new LocationPlaceholders(directory.toFile());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          jdbc:postgresql://db.acme.lan:5432/shop?ssl=true -> jdbc:postgresql://host.invalid:5432/shop?ssl=true
          jdbc:mysql://localhost/shop -> jdbc:mysql://host.invalid/shop
          jdbc:mysql:replication://one:1,two:2/shop -> jdbc:mysql:replication://host.invalid:1,host2.invalid:2/shop
          jdbc:sqlserver://10.0.0.5;databaseName=shop -> jdbc:sqlserver://host.invalid;databaseName=shop
          jdbc:postgresql://[::1]/shop -> jdbc:postgresql://host.invalid/shop
          jdbc:oracle:thin:@ora1:1521:SHOP -> jdbc:oracle:thin:@host.invalid:1521:SHOP
          jdbc:oracle:thin:ann/pw@//ora1/shop -> jdbc:oracle:thin:ann/pw@//host.invalid/shop
          jdbc:oracle:thin:@(ADDRESS=(HOST=ora1)(PORT=1)) -> jdbc:oracle:thin:@(ADDRESS=(HOST=host.invalid)(PORT=1))
          jdbc:postgresql:shop -> jdbc:postgresql:/nonexistent/shop
          jdbc:sqlite:/srv/shop/notes.db -> jdbc:sqlite:/nonexistent/notes.db
          jdbc:sqlite:notes.db -> jdbc:sqlite:/nonexistent/notes.db
          jdbc:sqlite:C:\\shop\\notes.db -> jdbc:sqlite:/nonexistent/notes.db
          jdbc:h2:file:./data/shop;MODE=MySQL -> jdbc:h2:file:/nonexistent/shop;MODE=MySQL
          jdbc:h2:tcp://db1/~/shop -> jdbc:h2:tcp://host.invalid/~/shop
          mongodb+srv://ann:pw@cluster.acme.lan/shop -> mongodb+srv://ann:pw@host.invalid/shop
          <url>redis://cache:6379</url> -> <url>redis://host.invalid:6379</url>
          https://api.acme.lan/v1 -> https://host.invalid/v1
          base.url = http://localhost:8080/ -> base.url = http://host.invalid:8080/
          k1.acme.lan:9092,k2.acme.lan:9092 -> host.invalid:9092,host2.invalid:9092
          /var/lib/shop-of-acme/notes.db -> /nonexistent/notes.db
          """)
  void replacesHostOrDirectory(String text, String expected) {
    assertThat(replaceAllKinds(text)).isEqualTo(expected);
    assertThat(replaceAllKinds(expected)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:h2:mem:shop",
        "jdbc:sqlite::memory:",
        "jdbc:derby:memory:shop;create=true",
        "jdbc:mysql:",
        "jdbc:mysql://",
        "https://example.com/rate",
        "<a href=\"https://acme.lan\">",
        "/",
        "/tmp",
        "/dev/null",
        "/orders/42",
        "12:30",
        "absent.csv",
        "."
      })
  void keepsTextThatNamesNothingReal(String text) {
    assertThat(replaceAllKinds(text)).isEqualTo(text);
  }

  @Test
  void replacesPathsThatExistOrCouldBeCreated() throws IOException {
    Path file = Files.createFile(directory.resolve("notes.db"));

    assertThat(replaceAllKinds("store=" + file + "\nlog: '" + directory + "/new.log'\n"))
        .isEqualTo("store=/nonexistent/notes.db\nlog: '/nonexistent/new.log'\n");
    assertThat(replaceAllKinds(file.toUri().toString())).isEqualTo("file:///nonexistent/notes.db");
    assertThat(replaceAllKinds("notes.db")).isEqualTo("nonexistent2/notes.db");
  }

  @Test
  void replacesOnlyKnownHostsInRequests() {
    replaceAllKinds("https://api.acme.lan");

    assertThat(placeholders.replaceKnownHosts("GET https://api.acme.lan/rate"))
        .isEqualTo("GET https://host.invalid/rate");
    assertThat(placeholders.replaceKnownHosts("GET https://other.acme.lan/rate"))
        .isEqualTo("GET https://other.acme.lan/rate");
  }

  private String replaceAllKinds(String text) {
    String result = text;
    for (Kind kind : Kind.values()) {
      result = placeholders.replaceLocations(kind, result);
    }
    return result;
  }
}
