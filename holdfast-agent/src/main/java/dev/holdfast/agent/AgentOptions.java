package dev.holdfast.agent;

import dev.holdfast.agent.rules.Rules;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows the equals sign in {@code -javaagent:jar=rules=FILE,recordings=DIR,include=P}. All
 * are optional; {@code include} and {@code exclude} repeat. In a value, %2C is a comma and %25 a
 * percent sign.
 */
public final class AgentOptions {
  /** Holds {@link Rules#toText()} in UTF-8. In the working data folder, a bare agent reads it. */
  public static final String RULES_FILE = "rules.txt";

  public static final String RECORDINGS_FOLDER = "recordings";

  private static final String WORK_FOLDER = ".holdfast";

  private @Nullable File rules;
  private @Nullable File recordings;
  private final List<String> includes = new ArrayList<>();
  private final List<String> excludes = new ArrayList<>();

  /** Throws IllegalArgumentException, worded for users. */
  public static AgentOptions parse(@Nullable String text) {
    AgentOptions options = new AgentOptions();
    if (text != null && !text.isEmpty()) {
      for (String option : text.split(",")) {
        int equals = option.indexOf('=');
        String value = option.substring(equals + 1).replace("%2C", ",").replace("%25", "%");
        options.set(
            equals < 0 || value.isEmpty() ? "" : option.substring(0, equals), value, option);
      }
    }
    return options;
  }

  public AgentOptions rules(File file) {
    rules = file.getAbsoluteFile();
    return this;
  }

  public AgentOptions recordings(File folder) {
    recordings = folder.getAbsoluteFile();
    return this;
  }

  public AgentOptions include(String pattern) {
    includes.add(pattern);
    return this;
  }

  public AgentOptions exclude(String pattern) {
    excludes.add(pattern);
    return this;
  }

  /** The whole JVM option, as one word. */
  public String toJvmOption(File agentJar) {
    String text = toString();
    return "-javaagent:" + agentJar.getAbsolutePath() + (text.isEmpty() ? "" : "=" + text);
  }

  @Override
  public String toString() {
    List<String> words = new ArrayList<>();
    if (rules != null) {
      words.add(word("rules", rules.getPath()));
    }
    if (recordings != null) {
      words.add(word("recordings", recordings.getPath()));
    }
    for (String include : includes) {
      words.add(word("include", include));
    }
    for (String exclude : excludes) {
      words.add(word("exclude", exclude));
    }
    return String.join(",", words);
  }

  /** The rules file that was named, or else the working folder's, if there is one. */
  public @Nullable File rulesFile() {
    if (rules != null) {
      return rules;
    }
    File lastWritten = new File(WORK_FOLDER, RULES_FILE);
    return includes.isEmpty() && lastWritten.isFile() ? lastWritten : null;
  }

  public File recordingsFolder() {
    return recordings != null
        ? recordings
        : new File(WORK_FOLDER, RECORDINGS_FOLDER).getAbsoluteFile();
  }

  /** Adds the patterns that were given as options. */
  public Rules.Builder addPatternsTo(Rules.Builder builder) {
    for (String include : includes) {
      builder.include(include);
    }
    for (String exclude : excludes) {
      builder.exclude(exclude);
    }
    return builder;
  }

  private void set(String key, String value, String option) {
    if (key.equals("rules")) {
      rules(new File(value));
    } else if (key.equals("recordings")) {
      recordings(new File(value));
    } else if (key.equals("include")) {
      include(value);
    } else if (key.equals("exclude")) {
      exclude(value);
    } else {
      throw new IllegalArgumentException(
          "'" + option + "' is not one of include=P, exclude=P, rules=FILE and recordings=DIR");
    }
  }

  private static String word(String key, String value) {
    return key + "=" + value.replace("%", "%25").replace(",", "%2C");
  }
}
