package dev.holdfast.runtime.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.Locale;

/** The Base64 and hexadecimal forms of a secret, each with its placeholder in the same form. */
final class EncodedForms {
  private static final String BASE64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  private static final String HEX_DIGITS = "0123456789abcdef";

  /** The forms of anything shorter occur by chance. */
  private static final int MIN_BYTES = 4;

  private static final int MIN_BASE64_LENGTH = 6;

  private EncodedForms() {}

  /** Both texts have one character for each byte. */
  static void addTo(KnownSecrets.Adder known, String secret, String placeholder) {
    if (secret.length() < MIN_BYTES) {
      return;
    }
    String hex = encodeHex(secret);
    String placeholderHex = encodeHex(placeholder);
    known.addEncoded(hex, placeholderHex, null);
    known.addEncoded(hex.toUpperCase(Locale.ROOT), placeholderHex.toUpperCase(Locale.ROOT), null);
    // Inside a longer text, such as user:password, a secret starts at any byte of a Base64 group.
    for (int offset = 0; offset < 3; offset++) {
      String encoded = encodeBase64(secret, offset);
      String encodedPlaceholder = encodeBase64(placeholder, offset);
      int startBit = 8 * offset;
      int endBit = startBit + 8 * secret.length();
      int start = (startBit + 5) / 6;
      int end = endBit / 6;
      if (end - start >= MIN_BASE64_LENGTH) {
        Base64Edges edges =
            new Base64Edges(
                (1 << (6 * start - startBit)) - 1,
                Chars.at(encodedPlaceholder, start - 1),
                0x3f & ~(0x3f >> (endBit - 6 * end)),
                Chars.at(encodedPlaceholder, end));
        String core = encoded.substring(start, end);
        String placeholderCore = encodedPlaceholder.substring(start, end);
        known.addEncoded(core, placeholderCore, edges);
        known.addEncoded(toUrlSafe(core), toUrlSafe(placeholderCore), edges);
      }
    }
  }

  /** The characters on both sides of a match share their bits with the neighbouring bytes. */
  static final class Base64Edges {
    private final int leadingMask;
    private final char leadingPlaceholder;
    private final int trailingMask;
    private final char trailingPlaceholder;

    Base64Edges(
        int leadingMask, char leadingPlaceholder, int trailingMask, char trailingPlaceholder) {
      this.leadingMask = leadingMask;
      this.leadingPlaceholder = leadingPlaceholder;
      this.trailingMask = trailingMask;
      this.trailingPlaceholder = trailingPlaceholder;
    }

    void replaceAround(Edit edit, int start, int end) {
      replaceBits(edit, start - 1, leadingMask, leadingPlaceholder);
      replaceBits(edit, end, trailingMask, trailingPlaceholder);
    }

    private static void replaceBits(Edit edit, int index, int mask, char placeholder) {
      char c = Chars.at(edit.text, index);
      int bits = BASE64.indexOf(c == '-' ? '+' : c == '_' ? '/' : c);
      if (mask != 0 && bits >= 0) {
        int merged = (bits & ~mask) | (BASE64.indexOf(placeholder) & mask);
        edit.replace(
            index, merged == bits ? String.valueOf(c) : BASE64.substring(merged, merged + 1));
        edit.replaced.set(index);
      }
    }
  }

  private static String encodeBase64(String bytes, int offset) {
    return Base64.getEncoder()
        .encodeToString(("\0\0".substring(0, offset) + bytes).getBytes(ISO_8859_1));
  }

  private static String toUrlSafe(String base64) {
    return base64.replace('+', '-').replace('/', '_');
  }

  static String encodeHex(String bytes) {
    StringBuilder hex = new StringBuilder();
    for (int i = 0; i < bytes.length(); i++) {
      hex.append(HEX_DIGITS.charAt((bytes.charAt(i) >> 4) & 0xf));
      hex.append(HEX_DIGITS.charAt(bytes.charAt(i) & 0xf));
    }
    return hex.toString();
  }
}
