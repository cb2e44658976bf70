package dev.holdfast.runtime.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EncodedSecretsTest {
  private static final String SECRET = "t1ger ??>&\"lily7";
  private static final String PLACEHOLDER = "x1xxx !!!!!xxxx2";

  private final Secrets secrets = new Secrets(List.of(), List.of());

  @BeforeEach
  void followSecret() {
    secrets.follow(Map.of("DB_PASSWORD", SECRET));
  }

  static Stream<UnaryOperator<String>> createEncoders() {
    return Stream.of(
        text -> Base64.getEncoder().encodeToString(text.getBytes(UTF_8)),
        text -> Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8)),
        text -> HexFormat.of().formatHex(text.getBytes(UTF_8)),
        text -> HexFormat.of().withUpperCase().formatHex(text.getBytes(UTF_8)),
        text -> URLEncoder.encode(text, UTF_8),
        text -> URLEncoder.encode(text, UTF_8).replace("+", "%20"));
  }

  @ParameterizedTest
  @MethodSource("createEncoders")
  void anEncodedSecretBecomesItsEncodedPlaceholder(UnaryOperator<String> encoder) {
    for (String prefix : List.of("", "a:", "an:", "ann:")) {
      for (String suffix : List.of("", "@host")) {
        assertThat(secrets.maskText(encoder.apply(prefix + SECRET + suffix)))
            .isEqualTo(encoder.apply(prefix + PLACEHOLDER + suffix));
      }
    }
  }

  @Test
  void escapesStayWellFormed() {
    assertThat(secrets.maskText("[\"t1ger ??\\u003e&\\\"lily7\"]"))
        .isEqualTo("[\"x1xxx !!\\u0021!\\\\xxxx2\"]");
    assertThat(secrets.maskText("<a>t1ger ??&#62;&amp;&quot;lily7</a>"))
        .isEqualTo("<a>x1xxx !!&#33;&#33;&#033;xxxx2</a>");
    assertThat(secrets.maskText("expected:<t[]7> but was:<t[1ger ??>&\"lily]7>"))
        .isEqualTo("expected:<t[]7> but was:<x[1xxx !!!!!xxxx]2>");
  }

  @Test
  void masksYamlBlockScalarsAndNestedValues() {
    String yaml =
        """
        db:
          password: |-
            first line

            second
          secret: > # folded
            opensesame
          user: ann
        passphrase: correct horse # note
        env:
          - name: API_KEY
            value: abcdefgh
          - name: MODE
            value: fast
        credentials:
          user: bob
        """;

    assertThat(secrets.maskText(yaml))
        .isEqualTo(
            yaml.replace("first line", "xxxxx xxxy")
                .replace("second", "xxxxxy")
                .replace("opensesame", "xxxxxxxxxy")
                .replace("correct horse", "xxxxxxx xxxxy")
                .replace("abcdefgh", "xxxxxxxy"));
    assertThat(secrets.maskText("read opensesame")).isEqualTo("read xxxxxxxxxy");
  }
}
