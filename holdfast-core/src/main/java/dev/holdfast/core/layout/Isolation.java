package dev.holdfast.core.layout;

import static dev.holdfast.worker.protocol.Statement.type;

import dev.holdfast.core.select.Candidate;
import dev.holdfast.worker.protocol.Draft.Trait;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Keeps tests with JVM-wide effects from running at the same time as others.
 *
 * @param isParallel whether the build is known to run tests in parallel. Then every class is
 *     isolated, since the user's own tests may change what a written test reads
 */
public record Isolation(Mechanism mechanism, boolean isParallel) {
  private static final String PARALLEL = "org.junit.jupiter.api.parallel";

  /** The lock that later releases of JUnit take for {@code @Isolated}. */
  private static final String GLOBAL_KEY =
      "\"org.junit.platform.engine.support.hierarchical.ExclusiveResource.GLOBAL_KEY\"";

  /** In a marked statement, or in the source of an existing file. */
  private static final Pattern JVM_WIDE_CLASS =
      Pattern.compile("dev\\.holdfast\\.runtime[./](Tape|Disk|Console|Statics)\\b");

  private static final Pattern EXCLUSIVE_ANNOTATION =
      Pattern.compile("(?m)^@[\\w.]*(Isolated|ResourceLock\\(\".*)$");
  private static final Pattern SHARED_ANNOTATION =
      Pattern.compile("(?m)^@[\\w.]*ResourceLock\\(value.*$");
  private static final String RULE_NAME = " isolation = (test, description) ->";

  /** What the module's JUnit offers. */
  public enum Mechanism {
    /** JUnit 5.7 and later. */
    ISOLATED,
    /** JUnit 5.3 to 5.6, where a lock keeps out only the classes that declare it too. */
    RESOURCE_LOCK,
    /** JUnit 4, where a rule in each class holds a monitor. */
    RULE,
    /** JUnit 5.0 to 5.2, which cannot run tests in parallel. */
    NONE
  }

  static boolean hasJvmWideEffects(List<Candidate> tests) {
    return tests.stream()
        .anyMatch(
            test -> test.has(Trait.CHANGES_STATICS) || JVM_WIDE_CLASS.matcher(test.text()).find());
  }

  /**
   * The marked annotations of a test class.
   *
   * @param existingSource empty for a new file
   * @param othersHaveEffects whether any test that is being written has JVM-wide effects
   */
  List<String> getAnnotations(
      String existingSource, List<Candidate> tests, boolean othersHaveEffects) {
    boolean isExclusive = isExclusive(existingSource, tests);
    String lock = "@" + type(PARALLEL, "ResourceLock");
    if (mechanism == Mechanism.ISOLATED && isExclusive) {
      return List.of("@" + type(PARALLEL, "Isolated"));
    } else if (mechanism != Mechanism.RESOURCE_LOCK) {
      return List.of();
    } else if (isExclusive) {
      return List.of(lock + "(" + GLOBAL_KEY + ")");
    }
    return othersHaveEffects || SHARED_ANNOTATION.matcher(existingSource).find()
        ? List.of(
            "%s(value = %s, mode = %s.READ)"
                .formatted(lock, GLOBAL_KEY, type(PARALLEL, "ResourceAccessMode")))
        : List.of();
  }

  /** The marked lines of the JUnit 4 rule, if the class needs it and lacks it. */
  List<String> getRuleLines(
      String existingSource, List<Candidate> tests, boolean othersHaveEffects) {
    if (mechanism != Mechanism.RULE
        || existingSource.contains(RULE_NAME)
        || !(othersHaveEffects || isExclusive(existingSource, tests))) {
      return List.of();
    }
    return """
          // Under parallel execution, one test with this rule runs at a time.
          @%s public final %s%s new %s() {
            @%s public void evaluate() throws %s {
              synchronized (%s.class) {
                test.evaluate();
              }
            }
          };
        """
        .formatted(
            type("org.junit", "Rule"),
            type("org.junit.rules", "TestRule"),
            RULE_NAME,
            type("org.junit.runners.model", "Statement"),
            type("java.lang", "Override"),
            type("java.lang", "Throwable"),
            type("org.junit", "Test"))
        .lines()
        .toList();
  }

  private boolean isExclusive(String existingSource, List<Candidate> tests) {
    return isParallel
        || hasJvmWideEffects(tests)
        || JVM_WIDE_CLASS.matcher(existingSource).find()
        || EXCLUSIVE_ANNOTATION.matcher(existingSource).find();
  }
}
