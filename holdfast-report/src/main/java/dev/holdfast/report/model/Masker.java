package dev.holdfast.report.model;

import dev.holdfast.core.layout.JavaText;
import dev.holdfast.core.settings.SecretMasker;

/** Keeps recognised secrets out of what the report shows. */
public final class Masker {
  private final SecretMasker secrets;

  Masker(SecretMasker secrets) {
    this.secrets = secrets;
  }

  public String text(String text) {
    return secrets.mask(text);
  }

  /** A sample argument. Workers mask by shape and by field, but do not know parameters' names. */
  String argument(String parameter, String shown) {
    return secrets.isSecretName(parameter) ? "(secret)" : shown;
  }

  /** Changes only literals and comments: {@code password = read()} holds no secret. */
  String source(String source) {
    // What is mistaken for a secret in one file's code must not be hunted in all other text.
    String masked = secrets.createIndependentCopy().mask(source);
    String code = JavaText.of(source).mask();
    char[] shown = source.toCharArray();
    for (int i = 0; i < shown.length; i++) {
      shown[i] = code.charAt(i) == shown[i] ? shown[i] : masked.charAt(i);
    }
    return new String(shown);
  }
}
