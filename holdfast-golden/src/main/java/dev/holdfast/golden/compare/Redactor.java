package dev.holdfast.golden.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.settings.SecretMasker;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.zip.CRC32;

/**
 * Replaces the secrets in a program's output with markers, which expected files hold instead. A
 * known secret becomes {@code [secret]}, so that it may differ between machines. Any other gets a
 * checksum of about one bit per character: enough to detect a change, too little to recover it.
 */
public final class Redactor {
  private static final int CHARACTERS_PER_CHECKSUM_DIGIT = 4;
  private static final int MAX_CHECKSUM_DIGITS = 4;

  private final SecretMasker masker;
  private final Supplier<String> caseInput;

  /**
   * @param caseInput the text of the case's input files. A value from there is test data, and stays
   */
  public Redactor(SecretMasker masker, Supplier<String> caseInput) {
    this.masker = masker;
    this.caseInput = caseInput;
  }

  /** The result has as many lines as {@code output}. */
  String redact(String output) {
    List<SecretMasker.Span> spans = masker.findSecretsInOutput(output);
    if (spans.isEmpty()) {
      return output;
    }
    String input = caseInput.get().toLowerCase(Locale.ROOT);
    boolean isBinary = output.indexOf('\0') >= 0;
    StringBuilder redacted = new StringBuilder();
    int copiedEnd = 0;
    for (SecretMasker.Span span : spans) {
      String secret = output.substring(span.start(), span.end());
      if (span.isKnown() || !(isBinary || input.contains(secret.toLowerCase(Locale.ROOT)))) {
        redacted.append(output, copiedEnd, span.start());
        redacted.append(span.isKnown() ? "[secret]" : createMarker(secret));
        redacted.append(secret.replaceAll("[^\r\n]", ""));
        copiedEnd = span.end();
      }
    }
    return redacted.append(output, copiedEnd, output.length()).toString();
  }

  private static String createMarker(String secret) {
    CRC32 checksum = new CRC32();
    checksum.update(secret.replace("\r", "").getBytes(UTF_8));
    int digitCount = Math.min(MAX_CHECKSUM_DIGITS, secret.length() / CHARACTERS_PER_CHECKSUM_DIGIT);
    String digits = "%08x".formatted(checksum.getValue()).substring(0, Math.max(1, digitCount));
    return "[secret " + digits + "]";
  }
}
