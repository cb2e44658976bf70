package dev.holdfast.core.project;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which tests of the included classes a build runs.
 *
 * @param includedTests regular expressions over names like {@code com/shop/CartTest#adds}; with
 *     none, all tests are included
 * @param runsPlatform whether the JUnit Platform runs, if it is on the class path
 * @param runsJUnit4 whether JUnit 4 runs even without the platform's vintage engine
 * @param requiresTests whether the build fails if no test is left
 */
public record TestFilter(
    List<String> includedTests,
    List<String> excludedTests,
    List<String> includeEngines,
    List<String> excludeEngines,
    boolean runsPlatform,
    boolean runsJUnit4,
    boolean requiresTests) {

  public static final TestFilter ALL =
      new TestFilter(List.of(), List.of(), List.of(), List.of(), true, true, false);

  public boolean selectsByName() {
    return !includedTests.isEmpty() || !excludedTests.isEmpty();
  }

  /** False if no test method of the class can be included, whatever its name. */
  boolean mayIncludeClass(String internalName) {
    return excludedTests.stream().noneMatch((internalName + "#\0")::matches)
        && (includedTests.isEmpty()
            || includedTests.stream().anyMatch(regex -> matchesStart(regex, internalName)));
  }

  private static boolean matchesStart(String regex, String start) {
    Matcher matcher = Pattern.compile(regex).matcher(start);
    return matcher.matches() || matcher.hitEnd();
  }
}
