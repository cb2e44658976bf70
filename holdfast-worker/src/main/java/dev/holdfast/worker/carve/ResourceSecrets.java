package dev.holdfast.worker.carve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.secrets.Secrets;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The credentials in a program's configuration files on its class path. Code that a search calls
 * can return them under no telling name, and a test must not assert them.
 */
public final class ResourceSecrets {
  private static final String CONFIGURATION_FILE =
      ".*\\.(properties|ya?ml|json|xml|conf|toml|ini|env)";
  private static final int MAX_FILE_BYTES = 256 << 10;

  /** Leaves out a message bundle's {@code login.password=Enter your password}. */
  private static final String CREDENTIAL = "(?=.*\\p{L})(?=.*[^\\p{L}.:])\\S{6,}";

  private static final String TOKEN = "AKIA.*|(?=[^@]*\\d)(?=[^@]*[a-z])[^@]*";
  private static final int MIN_TOKEN_LENGTH = 16;

  private ResourceSecrets() {}

  /** A masker that knows these credentials, and those of the environment and the properties. */
  public static Secrets createSecrets(Rules rules, List<String> classPath) throws IOException {
    Secrets secrets = createEmptySecrets(rules);
    secrets.follow(System.getenv());
    secrets.follow(System.getProperties());
    // A second instance, since it also learns the values that are rejected.
    Secrets finder = createEmptySecrets(rules);
    for (String entry : classPath) {
      learnDirectory(new File(entry), 1, finder, secrets);
    }
    return secrets;
  }

  /**
   * Tells whether a text holds a known secret or a long token. Email addresses and account numbers
   * do not count, since a search without recordings makes them up.
   */
  public static Predicate<String> createCredentialTest(Rules rules, List<String> classPath)
      throws IOException {
    if (!rules.masksSecrets()) {
      return text -> false;
    }
    Secrets secrets = createSecrets(rules, classPath);
    Secrets finder = createEmptySecrets(rules);
    return text ->
        !secrets.findKnown(text).isEmpty()
            || (text.length() >= MIN_TOKEN_LENGTH
                && findValues(null, text, finder).stream()
                    .anyMatch(value -> value.length() >= MIN_TOKEN_LENGTH && value.matches(TOKEN)));
  }

  static Secrets createEmptySecrets(Rules rules) {
    return new Secrets(rules.secretNames(), rules.secretShapes(), rules.notSecretNames());
  }

  /** Searches {@code depth} levels of subdirectories. */
  private static void learnDirectory(File directory, int depth, Secrets finder, Secrets secrets)
      throws IOException {
    File[] files = directory.listFiles();
    if (files == null) {
      return;
    }
    Arrays.sort(files);
    for (File file : files) {
      if (file.getName().matches(CONFIGURATION_FILE)
          && file.isFile()
          && file.canRead()
          && file.length() <= MAX_FILE_BYTES) {
        learnText(new String(Files.readAllBytes(file.toPath()), UTF_8), finder, secrets);
      } else if (depth > 0) {
        learnDirectory(file, depth - 1, finder, secrets);
      }
    }
  }

  private static void learnText(String text, Secrets finder, Secrets secrets) {
    for (String value : findValues(null, text, finder)) {
      // What has a secret's shape is masked anyway, with a placeholder of that shape.
      if (isCredential(value) && secrets.maskText(value).equals(value)) {
        secrets.learn("password", value);
      }
    }
  }

  static boolean isCredential(String value) {
    return value.matches(CREDENTIAL);
  }

  static List<String> findValues(@Nullable String name, String text, Secrets finder) {
    List<String> values = new ArrayList<>();
    BitSet found = finder.findSecrets(name, text);
    for (int start = found.nextSetBit(0); start >= 0; ) {
      int end = found.nextClearBit(start);
      values.add(text.substring(start, end));
      start = found.nextSetBit(end);
    }
    return values;
  }
}
