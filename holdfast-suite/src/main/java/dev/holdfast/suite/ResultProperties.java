package dev.holdfast.suite;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known about the latest check. Callbacks and operands may add keys of their own. */
public final class ResultProperties {
  public static final String KIND = "kind";
  public static final String SOURCE_FILE = "source-file";
  public static final String SOURCE_LINE = "source-line";
  public static final String SOURCE_TEXT = "source-text";
  public static final String EXPECTED_VALUE = "expected-value";
  public static final String ACTUAL_VALUE = "actual-value";
  public static final String TOLERANCE = "tolerance";
  public static final String EXPECTED_ERROR = "expected-error";
  public static final String ACTUAL_ERROR = "actual-error";

  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

  ResultProperties() {}

  /** Tells a stored null from a missing property. */
  public boolean has(String key) {
    return values.containsKey(key);
  }

  public Optional<Object> get(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public @Nullable Object get(String key, @Nullable Object ifMissing) {
    return has(key) ? values.get(key) : ifMissing;
  }

  public void set(String key, @Nullable Object value) {
    values.put(key, value);
  }

  public void remove(String key) {
    values.remove(key);
  }

  public void clear() {
    values.clear();
  }

  public Map<String, @Nullable Object> snapshot() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }
}
