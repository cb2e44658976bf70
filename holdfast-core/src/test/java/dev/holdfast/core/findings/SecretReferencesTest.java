package dev.holdfast.core.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.holdfast.core.settings.SecretMasker;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretReferencesTest {
  private static final Map<String, String> ENVIRONMENT = Map.of("SHOP_PASSWORD", "Wm4-heron$88");

  record Body(List<String> command, String url, List<String> lines) {}

  @Test
  void aVariableIsStoredByNameAndOtherSecretsAreMasked(@TempDir Path directory) {
    SecretMasker.followBuildVariables(ENVIRONMENT, List.of());
    ObjectNode body = toJson("Wm4-heron$88", "tiger", "s3cr3t");

    boolean hasReferences =
        new SecretReferences(SecretMasker.forDirectory(directory), ENVIRONMENT).removeSecrets(body);

    assertThat(hasReferences).isTrue();
    assertThat(body).isEqualTo(toJson("${secret.SHOP_PASSWORD}", "xxxxy", "x1xx1y"));
    assertThatThrownBy(() -> SecretReferences.resolve(body.deepCopy(), directory, Map.of()))
        .hasMessageContaining("needs the environment variable SHOP_PASSWORD");
    assertThat(SecretReferences.resolve(body, directory, ENVIRONMENT))
        .isEqualTo(toJson("Wm4-heron$88", "xxxxy", "x1xx1y"));
  }

  private static ObjectNode toJson(String variable, String argument, String inUrl) {
    return new ObjectMapper()
        .valueToTree(
            new Body(
                List.of("java", "-Ddb.password=" + variable, "Main", "--api-key", argument),
                "http://ann:" + inUrl + "@localhost/",
                List.of("walker@example.com", variable)));
  }
}
