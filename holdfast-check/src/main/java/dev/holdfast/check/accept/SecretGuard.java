package dev.holdfast.check.accept;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdfast.checkworker.protocol.Sighting;
import dev.holdfast.core.settings.SecretMasker;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Keeps secrets out of a test's source. A value that the file already contains is test data. */
final class SecretGuard {
  private final SecretMasker masker;
  private final String normalizedSource;

  SecretGuard(SecretMasker masker, String source) {
    this.masker = masker;
    normalizedSource = normalize(source);
  }

  /**
   * @param name of the method, field or key that gave the value, if known
   * @param value as in {@link Sighting#value}
   */
  void requireNoSecret(@Nullable String name, @Nullable Object value) throws CannotAccept {
    if (value instanceof Sighting.Elements array) {
      requireNoSecret(name, array.values);
    } else if (value instanceof Object[] array) {
      requireNoSecret(name, Arrays.asList(array));
    } else if (value instanceof Collection<?> elements) {
      for (Object element : elements) {
        requireNoSecret(name, element);
      }
    } else if (value instanceof char[] characters) {
      requireNoSecret(name, new String(characters));
    } else if (value instanceof byte[] bytes) {
      requireNoSecret(name, new String(bytes, ISO_8859_1));
    } else if (value != null && !(value instanceof Sighting.Member)) {
      requireNoSecretInText(name, value.toString());
    }
  }

  private void requireNoSecretInText(@Nullable String name, String text) throws CannotAccept {
    for (SecretMasker.Span span : masker.findSecrets(name, text)) {
      if (!normalizedSource.contains(normalize(text.substring(span.start(), span.end())))) {
        throw new CannotAccept(
            "its new value holds a secret or personal data, which must not be written as a literal");
      }
    }
  }

  /** The code under test may change the case and the punctuation of its input. */
  private static String normalize(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
  }
}
