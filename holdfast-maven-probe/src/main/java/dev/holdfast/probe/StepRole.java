package dev.holdfast.probe;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.maven.plugin.MojoExecution;

/** What a step of {@code mvn test} means to Holdfast. An unknown step is never assumed harmless. */
enum StepRole {
  COMPILE,
  TEST_COMPILE,
  TEST,
  /** The default execution that copies the main or the test resources. */
  RESOURCES,
  /** Sets a property, a directory or a JDK. It runs while the build is described. */
  PREPARATION,
  /** Writes sources or resources. It runs while the build is described. */
  GENERATOR,
  /** Can fail the build, but changes nothing that a test sees. */
  VALIDATOR,
  /** Has no effect on a verdict. */
  IGNORED,
  /** Only Maven can run it. */
  UNSUPPORTED;

  static final List<String> PHASES =
      Arrays.asList(
          "validate",
          "initialize",
          "generate-sources",
          "process-sources",
          "generate-resources",
          "process-resources",
          "compile",
          "process-classes",
          "generate-test-sources",
          "process-test-sources",
          "generate-test-resources",
          "process-test-resources",
          "test-compile",
          "process-test-classes",
          "test");

  private static final Pattern GENERATING_PHASE =
      Pattern.compile("(generate|process)-(test-)?(sources|resources)");

  private static final Pattern PREPARING_GOAL =
      Pattern.compile(
          "maven-toolchains-plugin:(select-jdk-)?toolchain|build-helper-maven-plugin:add-.*"
              + "|properties-maven-plugin:read-.*|maven-dependency-plugin:properties");

  /** Plugins that are often bound to validate, only because it is the first phase. */
  private static final Pattern EARLY_PLUGIN =
      Pattern.compile(
          "maven-(resources|dependency)-plugin|git-commit-id(-maven)?-plugin"
              + "|(build-helper|buildnumber|properties|directory|os)-maven-plugin");

  private static final Pattern VALIDATING_GOAL =
      Pattern.compile(
          "(maven-(enforcer|checkstyle|pmd)-plugin|forbiddenapis"
              + "|(spotbugs|findbugs|animal-sniffer|modernizer|duplicate-finder)-maven-plugin):.*"
              + "|maven-dependency-plugin:analyze.*"
              + "|(spotless|spring-javaformat|fmt|formatter|impsort|sortpom|editorconfig|prettier)"
              + "-maven-plugin:(check|validate|verify)");

  /** License audits are among these because they also read Holdfast's own working files. */
  private static final Pattern IGNORED_GOAL =
      Pattern.compile(
          "jacoco-maven-plugin:(?!check$).*|maven-surefire-report-plugin:.*|apache-rat-plugin:.*"
              + "|license-maven-plugin:(check|format|update-).*|flatten-maven-plugin:.*"
              + "|maven-bundle-plugin:manifest|bnd-maven-plugin:bnd-process"
              + "|(spotless|spring-javaformat|fmt|formatter|impsort|sortpom|editorconfig|prettier)"
              + "-maven-plugin:(apply|format|sort|write)");

  /** These compilers are often bound to a phase that otherwise only generates sources. */
  private static final Pattern COMPILING_GOAL =
      Pattern.compile("(?i).*(kotlin|scala|groovy|gmaven|aspectj|clojure).*:.*compile.*");

  static StepRole of(MojoExecution step) {
    String goal = getGoal(step);
    String phase = String.valueOf(step.getLifecyclePhase());
    if (goal.equals("maven-compiler-plugin:compile")) {
      return COMPILE;
    } else if (goal.equals("maven-compiler-plugin:testCompile")) {
      return TEST_COMPILE;
    } else if (goal.equals("maven-surefire-plugin:test")) {
      return TEST;
    } else if (step.getExecutionId().matches("default-(resources|testResources)")) {
      return RESOURCES;
    } else if (IGNORED_GOAL.matcher(goal).matches()) {
      return IGNORED;
    } else if (VALIDATING_GOAL.matcher(goal).matches()) {
      return VALIDATOR;
    } else if (COMPILING_GOAL.matcher(goal).matches() || goal.equals("jacoco-maven-plugin:check")) {
      return UNSUPPORTED;
    } else if (GENERATING_PHASE.matcher(phase).matches()) {
      return GENERATOR;
    } else if (phase.equals("initialize")
        || PREPARING_GOAL.matcher(goal).matches()
        || (phase.equals("validate") && EARLY_PLUGIN.matcher(step.getArtifactId()).matches())) {
      return PREPARATION;
    }
    return UNSUPPORTED;
  }

  /** Such as {@code kotlin-maven-plugin:compile}. */
  static String getGoal(MojoExecution step) {
    return step.getArtifactId() + ":" + step.getGoal();
  }
}
