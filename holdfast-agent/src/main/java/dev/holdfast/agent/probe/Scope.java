package dev.holdfast.agent.probe;

import dev.holdfast.agent.rules.Rules;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is being recorded: the user's rules, those found in annotations, and failing both a guess.
 */
public final class Scope {
  /** Second parts of package names under which unrelated projects live. */
  private static final List<String> SHARED_DOMAINS =
      Arrays.asList(
          "github", "gitlab", "sf", "co", "ac", "apache", "eclipse", "google", "springframework");

  public final @Nullable String mainClass;
  private final boolean guesses;
  private Rules stated;
  private volatile Rules rules;

  public Scope(Rules given, @Nullable String mainClass) {
    this.mainClass = mainClass;
    stated = given;
    guesses = given.includes().isEmpty() && mainClass != null;
    rules =
        mainClass != null && guesses
            ? given.toBuilder().include(topPackageOf(mainClass)).build()
            : given;
  }

  /** What gets probes. */
  public Rules rules() {
    return rules;
  }

  /** What gets tests: once an annotation has been seen, that is no longer the guess. */
  public synchronized Rules rulesForTests() {
    return stated.includes().isEmpty() ? rules : stated;
  }

  synchronized void addAnnotated(Rules annotated) {
    stated = stated.toBuilder().addAll(annotated).build();
    rules = rules.toBuilder().addAll(annotated).build();
  }

  /** No pattern names the unnamed package, so a guess takes in its classes one by one. */
  synchronized boolean addGuessed(String className) {
    if (!guesses
        || mainClass == null
        || mainClass.contains(".")
        || rules.includesClass(className)) {
      return false;
    }
    rules = rules.toBuilder().include(className).build();
    return true;
  }

  /** As com.acme for com.acme.shop.Main, io.github.ann for her projects, and shop for shop.Main. */
  static String topPackageOf(String className) {
    String[] parts = className.split("\\.");
    int count = parts[0].length() > 3 ? 1 : 2;
    if (parts.length > 2 && SHARED_DOMAINS.contains(parts[1])) {
      count = 3;
    }
    return String.join(".", Arrays.copyOf(parts, Math.max(1, Math.min(count, parts.length - 1))));
  }
}
