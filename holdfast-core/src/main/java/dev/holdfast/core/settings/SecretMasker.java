package dev.holdfast.core.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.holdfast.runtime.secrets.Secrets;
import dev.holdfast.worker.carve.HardCodedSecrets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * Masks what the controller writes, as {@code [secrets]} configures. A <em>known</em> secret is the
 * value of a secret-named environment variable or system property, this JVM's or the build's.
 * Thread-safe.
 */
public final class SecretMasker {
  private static final int MAX_CHUNK_BYTES = 4 << 20;
  private static final RecordSettings.Secrets DEFAULT_RULES =
      new RecordSettings.Secrets(null, List.of(), List.of(), List.of());

  /** Process-wide, like the environment that they extend. */
  private static final Set<Map<String, String>> BUILD_VARIABLES = new CopyOnWriteArraySet<>();

  private static final Map<String, String> HARD_CODED_VARIABLES = new ConcurrentHashMap<>();

  private final RecordSettings.Secrets rules;
  private @Nullable Secrets sharedSecrets;
  private int followedVariableCount;

  /**
   * A secret in a text, from {@code start} up to {@code end}.
   *
   * @param isKnown whether it overlaps a known secret
   */
  public record Span(int start, int end, boolean isKnown) {}

  private SecretMasker(RecordSettings.@Nullable Secrets rules) {
    this.rules = rules == null ? DEFAULT_RULES : rules;
  }

  public static SecretMasker of(Settings settings) {
    SecretMasker masker = new SecretMasker(settings.record().secrets());
    if (!masker.rules.shapes().isEmpty()) {
      // Rejects an invalid regular expression, with its line.
      var unused = settings.rules(List.of(), List.of());
    }
    return masker;
  }

  /** Uses the nearest holdfast.toml. Without one, the TOML parser is not loaded. */
  public static SecretMasker forDirectory(Path directory) {
    return Files.isRegularFile(Settings.folderAround(directory).resolve(Settings.FILE_NAME))
        ? of(Settings.find(directory))
        : new SecretMasker(null);
  }

  /** Makes the secrets that a build passes to its tests known to every masker. */
  public static void followBuildVariables(
      Map<String, String> environment, List<String> jvmOptions) {
    BUILD_VARIABLES.add(Map.copyOf(environment));
    for (String option : jvmOptions) {
      int separator = option.indexOf('=');
      if (option.startsWith("-D") && separator > 0) {
        BUILD_VARIABLES.add(
            Map.of(option.substring(2, separator), option.substring(separator + 1)));
      }
    }
  }

  /** Makes these secrets known to every masker. */
  public static void followHardCodedSecrets(HardCodedSecrets secrets) {
    if (!secrets.getVariables().isEmpty()) {
      Map<String, String> variables = Map.copyOf(secrets.getVariables());
      BUILD_VARIABLES.add(variables);
      HARD_CODED_VARIABLES.putAll(variables);
    }
  }

  /** The variables that a replay file may refer to: the environment's and the hard-coded ones. */
  public static Map<String, String> getReferableVariables() {
    Map<String, String> variables = new HashMap<>(HARD_CODED_VARIABLES);
    variables.putAll(System.getenv());
    return variables;
  }

  public boolean isEnabled() {
    return !Boolean.FALSE.equals(rules.mask());
  }

  /** Replaces every recognized secret, and those that this masker found in earlier texts. */
  public String mask(String text) {
    return mask(null, text);
  }

  /** The same, for the value of the option or variable {@code name}. */
  public String mask(@Nullable String name, String text) {
    return isEnabled() ? String.valueOf(getSharedSecrets().mask(name, text)) : text;
  }

  /** Replaces only the known secrets, and those that this masker found in earlier texts. */
  public String maskKnown(String text) {
    return isEnabled() ? getSharedSecrets().maskKnown(text) : text;
  }

  /** Masks a file of an ASCII-compatible encoding in place. A process may still append to it. */
  public void maskFile(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, READ, WRITE)) {
      ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(channel.size(), MAX_CHUNK_BYTES));
      for (long position = 0; channel.read(buffer.clear(), position) > 0; ) {
        String text = new String(buffer.array(), 0, buffer.position(), ISO_8859_1);
        int lineEnd = text.lastIndexOf('\n') + 1;
        text = text.length() == MAX_CHUNK_BYTES && lineEnd > 0 ? text.substring(0, lineEnd) : text;
        String masked = mask(text);
        if (!masked.equals(text)) {
          channel.write(ByteBuffer.wrap(masked.getBytes(ISO_8859_1)), position);
        }
        position += text.length();
      }
    }
  }

  /** Whether every value with this name is masked. */
  public boolean isSecretName(String name) {
    return isEnabled() && getSharedSecrets().isSecretName(name);
  }

  /**
   * The secrets in {@code text}, in order. The result does not depend on earlier calls.
   *
   * @param name of the variable or method that holds the text, if known
   */
  public List<Span> findSecrets(@Nullable String name, String text) {
    return findSecrets(name, text, false);
  }

  /** The same for a program's real output, in which no value is a placeholder. */
  public List<Span> findSecretsInOutput(String output) {
    return findSecrets(null, output, true);
  }

  private List<Span> findSecrets(@Nullable String name, String text, boolean isUnmasked) {
    if (!isEnabled()) {
      return List.of();
    }
    Secrets secrets = createSecrets();
    if (isUnmasked) {
      secrets.expectUnmaskedInput();
    }
    BitSet known = secrets.findKnown(text);
    BitSet all = secrets.findSecrets(name, text);
    all.or(known);
    List<Span> spans = new ArrayList<>();
    for (int start = all.nextSetBit(0); start >= 0; ) {
      int end = all.nextClearBit(start);
      spans.add(new Span(start, end, !known.get(start, end).isEmpty()));
      start = all.nextSetBit(end);
    }
    return List.copyOf(spans);
  }

  /** A masker with the same rules that has not seen this one's texts. */
  public SecretMasker createIndependentCopy() {
    return new SecretMasker(rules);
  }

  private synchronized Secrets getSharedSecrets() {
    int variableCount = BUILD_VARIABLES.size();
    if (sharedSecrets == null) {
      sharedSecrets = createSecrets();
    } else if (followedVariableCount < variableCount) {
      BUILD_VARIABLES.forEach(sharedSecrets::follow);
    }
    followedVariableCount = variableCount;
    return sharedSecrets;
  }

  private Secrets createSecrets() {
    Secrets secrets = new Secrets(rules.names(), rules.shapes(), rules.notSecret());
    secrets.follow(System.getenv());
    secrets.follow(System.getProperties());
    BUILD_VARIABLES.forEach(secrets::follow);
    return secrets;
  }
}
