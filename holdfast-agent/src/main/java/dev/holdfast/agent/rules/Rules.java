package dev.holdfast.agent.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What to record and how to pin it. Immutable; shared by the controller, agent and workers. */
public final class Rules {
  private static final String HEADER = "holdfast-rules 1";
  private static final String ALLOW_NATIVE = "allow-native";

  /** Each is a key followed by its values. */
  private final List<List<String>> entries;

  private final NamePattern[] includes;
  private final NamePattern[] excludes;
  private final NamePattern[] stubs;
  private final NamePattern[] neverStubs;
  private final NamePattern[] scopes;
  private final List<MethodSettings> settingsOfScopes = new ArrayList<>();
  private final MethodRules defaults;

  private Rules(List<List<String>> entries) {
    this.entries = entries;
    includes = patterns("include");
    excludes = patterns("exclude");
    stubs = patterns("stub");
    neverStubs = patterns("never-stub");
    scopes = patterns("method");
    MethodSettings global = new MethodSettings();
    for (List<String> entry : entries) {
      if (entry.get(0).equals("all") && entry.size() == 3) {
        global.set(entry.get(1), entry.get(2));
      } else if (entry.get(0).equals("method") && entry.size() == 4) {
        settingsOfScopes.add(new MethodSettings().set(entry.get(2), entry.get(3)));
      } else if (entry.size() != 2 || entry.get(0).equals("method")) {
        throw new IllegalArgumentException("not a rule: " + entry);
      }
    }
    defaults = global.over(MethodRules.DEFAULTS);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Reads {@link #toText()}; the empty text has no rules. Throws IllegalArgumentException. */
  public static Rules parse(String text) {
    Builder builder = new Builder();
    if (!text.isEmpty()) {
      String[] lines = text.split("\n");
      if (lines.length == 0 || !lines[0].equals(HEADER)) {
        throw new IllegalArgumentException("the rules do not start with '" + HEADER + "'");
      }
      for (int i = 1; i < lines.length; i++) {
        String[] words = lines[i].split("\t", -1);
        for (int w = 0; w < words.length; w++) {
          words[w] = unescape(words[w]);
        }
        builder.add(words);
      }
    }
    return builder.build();
  }

  public String toText() {
    StringBuilder text = new StringBuilder(HEADER).append('\n');
    for (List<String> entry : entries) {
      for (int i = 0; i < entry.size(); i++) {
        escape(entry.get(i), text);
        text.append(i + 1 < entry.size() ? '\t' : '\n');
      }
    }
    return text.toString();
  }

  public Builder toBuilder() {
    return new Builder().addAll(this);
  }

  /** Whether the class, or at least one of its methods, is included. */
  public boolean includesClass(String binaryName) {
    return anyMatches(includes, binaryName) && !excludesClass(binaryName);
  }

  public boolean excludesClass(String binaryName) {
    for (NamePattern exclude : excludes) {
      if (!exclude.namesMethods() && exclude.matchesClass(binaryName)) {
        return true;
      }
    }
    return false;
  }

  /** A constructor is named {@code <init>}. */
  public boolean includesMethod(String binaryName, String methodName) {
    return anyMatches(includes, binaryName, methodName)
        && !anyMatches(excludes, binaryName, methodName);
  }

  public List<String> includes() {
    return values("include");
  }

  public List<String> excludes() {
    return values("exclude");
  }

  /** The global settings, overridden by those of each matching pattern in the order given. */
  public MethodRules forMethod(String binaryName, String methodName) {
    MethodRules rules = defaults;
    for (int i = 0; i < scopes.length; i++) {
      if (scopes[i].matchesMethod(binaryName, methodName)) {
        rules = settingsOfScopes.get(i).over(rules);
      }
    }
    return rules;
  }

  /** Whether the user asked for this type to be a collaborator. */
  public boolean isStub(String binaryName) {
    return anyMatches(stubs, binaryName) && !isNeverStub(binaryName);
  }

  public boolean isNeverStub(String binaryName) {
    return anyMatches(neverStubs, binaryName);
  }

  /** Whether workers may run the native code of this library, or of this loading class. */
  public boolean allowsNativeCode(String name) {
    return anyMatches(patterns(ALLOW_NATIVE), name);
  }

  public boolean assertsLogs() {
    return flag("assert-logs", false);
  }

  public boolean masksSecrets() {
    return flag("mask-secrets", true);
  }

  /** Further names of fields, parameters, headers and variables that hold secrets. */
  public List<String> secretNames() {
    return values("secret-name");
  }

  /** Further shapes of secrets, as regular expressions. */
  public List<String> secretShapes() {
    return values("secret-shape");
  }

  /** Names that look secret but are not. */
  public List<String> notSecretNames() {
    return values("not-secret");
  }

  private boolean flag(String key, boolean byDefault) {
    List<String> values = values(key);
    return values.isEmpty() ? byDefault : Boolean.parseBoolean(values.get(values.size() - 1));
  }

  private List<String> values(String key) {
    List<String> values = new ArrayList<>();
    for (List<String> entry : entries) {
      if (entry.size() > 1 && entry.get(0).equals(key)) {
        values.add(entry.get(1));
      }
    }
    return Collections.unmodifiableList(values);
  }

  private NamePattern[] patterns(String key) {
    List<String> texts = values(key);
    NamePattern[] patterns = new NamePattern[texts.size()];
    for (int i = 0; i < patterns.length; i++) {
      patterns[i] = new NamePattern(texts.get(i));
    }
    return patterns;
  }

  private static boolean anyMatches(NamePattern[] patterns, String binaryName) {
    for (NamePattern pattern : patterns) {
      if (pattern.matchesClass(binaryName)) {
        return true;
      }
    }
    return false;
  }

  private static boolean anyMatches(NamePattern[] patterns, String binaryName, String methodName) {
    for (NamePattern pattern : patterns) {
      if (pattern.matchesMethod(binaryName, methodName)) {
        return true;
      }
    }
    return false;
  }

  private static void escape(String word, StringBuilder out) {
    out.append(word.replace("%", "%25").replace("\t", "%09").replace("\n", "%0A"));
  }

  private static String unescape(String word) {
    return word.indexOf('%') < 0
        ? word
        : word.replace("%0A", "\n").replace("%09", "\t").replace("%25", "%");
  }

  /** Collects rules. A malformed pattern throws IllegalArgumentException, worded for users. */
  public static final class Builder {
    private final Set<List<String>> entries = new LinkedHashSet<>();

    private Builder() {}

    public Builder include(String pattern) {
      return addPattern("include", pattern);
    }

    public Builder clearIncludes() {
      entries.removeIf(entry -> entry.get(0).equals("include"));
      return this;
    }

    public Builder exclude(String pattern) {
      return addPattern("exclude", pattern);
    }

    public Builder stub(String pattern) {
      return addPattern("stub", pattern);
    }

    public Builder neverStub(String pattern) {
      return addPattern("never-stub", pattern);
    }

    public Builder allowNativeCode(String pattern) {
      return addPattern(ALLOW_NATIVE, pattern);
    }

    /** Withdraws each permission for native code that was added so far. */
    public Builder denyNativeCode() {
      entries.removeIf(entry -> entry.get(0).equals(ALLOW_NATIVE));
      return this;
    }

    public Builder assertLogs(boolean asserted) {
      return add("assert-logs", Boolean.toString(asserted));
    }

    public Builder maskSecrets(boolean masked) {
      return add("mask-secrets", Boolean.toString(masked));
    }

    public Builder secretName(String name) {
      return add("secret-name", name);
    }

    public Builder secretShape(String regularExpression) {
      return add("secret-shape", regularExpression);
    }

    public Builder notSecret(String name) {
      return add("not-secret", name);
    }

    public Builder forAll(MethodSettings settings) {
      for (Map.Entry<String, String> value : settings.values.entrySet()) {
        add("all", value.getKey(), value.getValue());
      }
      return this;
    }

    public Builder forMethods(String pattern, MethodSettings settings) {
      String checked = new NamePattern(pattern).toString();
      for (Map.Entry<String, String> value : settings.values.entrySet()) {
        add("method", checked, value.getKey(), value.getValue());
      }
      return this;
    }

    /** Merges other rules in; where both set the same thing, the other's setting wins. */
    public Builder addAll(Rules other) {
      for (List<String> entry : other.entries) {
        add(entry.toArray(new String[0]));
      }
      return this;
    }

    public Rules build() {
      return new Rules(new ArrayList<>(entries));
    }

    private Builder addPattern(String key, String pattern) {
      return add(key, new NamePattern(pattern).toString());
    }

    private Builder add(String... words) {
      List<String> entry = Arrays.asList(words);
      // A repeated rule moves to the end, because later rules win.
      entries.remove(entry);
      entries.add(entry);
      return this;
    }
  }
}
