package dev.holdfast.agent.rules;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The parts of {@link MethodRules} that a user has set. What is not set is inherited. */
public final class MethodSettings {
  final Map<String, String> values = new LinkedHashMap<>();

  public MethodSettings nesting(Nesting nesting) {
    return set("nesting", nesting.name());
  }

  public MethodSettings exceptions(List<String> classNames) {
    return set("exceptions", String.join(",", classNames));
  }

  public MethodSettings maxTests(int maxTests) {
    return set("max-tests", Integer.toString(maxTests));
  }

  public MethodSettings tolerance(double tolerance) {
    return set("tolerance", Double.toString(tolerance));
  }

  public MethodSettings ignoreFields(List<String> fieldNames) {
    return set("ignore-fields", String.join(",", fieldNames));
  }

  public MethodSettings comparison(String className) {
    return set("comparison", className);
  }

  MethodSettings set(String key, String value) {
    values.put(key, value);
    return this;
  }

  MethodRules over(MethodRules inherited) {
    String nesting = values.get("nesting");
    String exceptions = values.get("exceptions");
    String maxTests = values.get("max-tests");
    String tolerance = values.get("tolerance");
    String ignoreFields = values.get("ignore-fields");
    String comparison = values.get("comparison");
    return new MethodRules(
        nesting == null ? inherited.nesting : Nesting.valueOf(nesting),
        exceptions == null ? inherited.exceptions : split(exceptions),
        maxTests == null ? inherited.maxTests : Integer.parseInt(maxTests),
        tolerance == null ? inherited.tolerance : Double.parseDouble(tolerance),
        ignoreFields == null ? inherited.ignoreFields : split(ignoreFields),
        comparison == null ? inherited.comparison : comparison);
  }

  private static List<String> split(String names) {
    return names.isEmpty()
        ? Collections.<String>emptyList()
        : Collections.unmodifiableList(Arrays.asList(names.split(",")));
  }
}
