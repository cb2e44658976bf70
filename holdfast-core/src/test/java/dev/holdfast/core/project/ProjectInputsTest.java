package dev.holdfast.core.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectInputsTest {
  @TempDir Path directory;

  @Test
  void aVariableCountsIfAnInputFileNamesIt() throws IOException {
    ProjectInputs inputs =
        scan(
            "<a>${env.REGION}</a><name>!env.FULL</name> url=@env.DB_URL@ <b>${env.PWD}</b>", false);

    assertThat(List.of("REGION", "FULL", "DB_URL", "PWD", "JAVA_HOME"))
        .allMatch(name -> changesDigest(inputs, name));
    assertThat(changesDigest(inputs, "UNRELATED")).isFalse();
  }

  @Test
  void anyVariableCountsForCodeExceptThoseOfTheShellSession() throws IOException {
    ProjectInputs script = scan("System.getenv('TERM')", true);

    assertThat(List.of("UNRELATED", "TERM")).allMatch(name -> changesDigest(script, name));
    assertThat(changesDigest(script, "OLDPWD")).isFalse();
    assertThat(changesDigest(scan("${env.${stage}_URL}", false), "TEST_URL")).isTrue();
  }

  @Test
  void creatingATestedPathChangesTheDigest() throws IOException {
    Path marker = directory.resolve("local");
    ProjectInputs inputs =
        new ProjectInputs(List.of(), List.of(marker.toString()), Set.of(), false);
    byte[] before = inputs.computeDigest("", Map.of());

    Files.createDirectory(marker);

    assertThat(inputs.computeDigest("", Map.of())).isNotEqualTo(before);
  }

  @Test
  void aDescriptionOpensOnlyWithTheDigestOfItsInputs() throws IOException {
    ProjectInputs inputs = scan("${env.TOKEN}", false);
    byte[] key = inputs.computeDigest("", Map.of("TOKEN", "first"));
    byte[] description = "-Dtoken=first".getBytes(ISO_8859_1);

    byte[] message = DescriptionCipher.encrypt(description, key);

    assertThat(new String(message, ISO_8859_1)).doesNotContain("first");
    assertThat(DescriptionCipher.decrypt(message, key).orElseThrow()).isEqualTo(description);
    assertThat(DescriptionCipher.decrypt(message, inputs.computeDigest("", Map.of()))).isEmpty();
    assertThat(DescriptionCipher.decrypt(new byte[3], key)).isEmpty();
  }

  private ProjectInputs scan(String text, boolean readsAnyVariable) throws IOException {
    Path file = Files.writeString(directory.resolve("build-file"), text);
    return new ProjectInputs(List.of(), List.of(), Set.of(), readsAnyVariable)
        .complete(List.of(FileSet.of(file)));
  }

  private static boolean changesDigest(ProjectInputs inputs, String variable) {
    try {
      return !Arrays.equals(
          inputs.computeDigest("", Map.of()), inputs.computeDigest("", Map.of(variable, "")));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
