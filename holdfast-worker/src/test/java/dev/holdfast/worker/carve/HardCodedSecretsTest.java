package dev.holdfast.worker.carve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.holdfast.agent.rules.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class HardCodedSecretsTest {
  static class Gate {
    static final String ADMIN_PASSWORD = "swordfish";
    static final String URL = "jdbc:mysql://db/x?password=Wint3rLake";
    static final String OWNER = "greta@realcorp.no";
    final char[] apiKey = "k9Xw22LmQ8".toCharArray();

    boolean check(String password, String other, Properties properties) {
      String secret = other.trim();
      if (other.isEmpty()) {
        secret = "Gl4cierMint";
      }
      properties.setProperty("db.password", "Cedar7Falcon");
      return password.equals("Maple$yrup88") || "Ot7erWay".equals(password) || other.equals(secret);
    }
  }

  static class Keys {
    static final String API_KEY = "X-Api-Key";
    static final String PASSWORD = "db.password";
    static final String BAD_CREDENTIALS = "Wrong user name";
    static final String FORGOT_PASSWORD = "/account/reset2";
    static final String TOKEN = "IDENTIFIER";
    static final String SENDER = "noreply@example.com";
    static final String QUERY = "where a.password = b.password and pin = ?";
    static final String SHOP_ADDRESS = "12 Elm Street";
    static final String AUTHORIZATION = "Bearer";
    static final String PASSWORD_HASH = "SHA-256";
    static final String SET_COOKIE = "Set-Cookie2";
    static final String CHARSET = "ISO-8859-1";
  }

  @Test
  void findsAssignedComparedAndEmbeddedCredentials() throws IOException {
    HardCodedSecrets secrets = scanClass(Gate.class);

    assertThat(secrets.getVariables().values())
        .containsExactlyInAnyOrder(
            "swordfish",
            "Wint3rLake",
            "greta@realcorp.no",
            "k9Xw22LmQ8",
            "Gl4cierMint",
            "Cedar7Falcon",
            "Maple$yrup88",
            "Ot7erWay");
    String variable = "HARD_CODED_SECRETS_TEST_GATE_ADMIN_PASSWORD";
    assertThat(secrets.getVariables()).contains(entry(variable, "swordfish"));
    assertThat(secrets.replaceByReferences("logIn(\"swordfish\")"))
        .isEqualTo("logIn(\"${secret." + variable + "}\")");
  }

  @Test
  void ignoresKeysMessagesAndOrdinaryConstants() throws IOException {
    assertThat(scanClass(Keys.class).getVariables()).isEmpty();
  }

  private static HardCodedSecrets scanClass(Class<?> type) throws IOException {
    HardCodedSecrets secrets = new HardCodedSecrets(Rules.builder().build());
    secrets.scanClass(
        Files.readAllBytes(
            Paths.get("target/test-classes", type.getName().replace('.', '/') + ".class")));
    return secrets;
  }
}
