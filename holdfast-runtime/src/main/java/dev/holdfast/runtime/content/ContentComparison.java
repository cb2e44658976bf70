package dev.holdfast.runtime.content;

import dev.holdfast.runtime.content.ContentPattern.Kind;
import dev.holdfast.runtime.state.Fields;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares a value with a {@link ContentPattern}. */
public final class ContentComparison {
  private final double tolerance;

  private ContentComparison(double tolerance) {
    this.tolerance = tolerance;
  }

  /**
   * Describes the first difference, or returns null if {@code argument} matches. The accessors run
   * on a copy, so they cannot change the argument.
   *
   * @param tolerance by how much a float or double may differ
   */
  public static @Nullable String findMismatch(
      ContentPattern pattern, @Nullable Object argument, double tolerance) {
    return new ContentComparison(tolerance)
        .compare(pattern, new ArgumentCopier().copy(argument), "argument");
  }

  private @Nullable String compare(ContentPattern pattern, @Nullable Object wrapped, String path) {
    Object value = PropertyReader.unwrap(wrapped);
    if (pattern.kind == Kind.WILDCARD
        || (pattern.kind == Kind.LEAF && matchesLeaf(pattern.label, value))) {
      return null;
    } else if (value != null
        && pattern.kind == Kind.OBJECT
        && (pattern.label.isEmpty() || pattern.label.equals(value.getClass().getSimpleName()))) {
      return compareProperties(pattern, value, path);
    } else if (pattern.kind == Kind.ENTRY && value instanceof Map.Entry) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
      return compareInOrder(
          pattern.elements, Arrays.asList(entry.getKey(), entry.getValue()), path);
    }
    Collection<?> elements = value == null ? null : PropertyReader.findElements(value);
    if (elements == null || (pattern.kind != Kind.LIST && pattern.kind != Kind.SET)) {
      return path + " was " + summarize(value) + ", expected " + pattern;
    }
    int expectedSize = pattern.elements.size() + pattern.omittedCount;
    if (elements.size() != expectedSize) {
      return path + " had " + elements.size() + " elements, expected " + expectedSize;
    }
    return pattern.kind == Kind.LIST
        ? compareInOrder(pattern.elements, new ArrayList<>(elements), path)
        : compareInAnyOrder(pattern.elements, new ArrayList<>(elements), path);
  }

  private boolean matchesLeaf(String token, @Nullable Object value) {
    return token.equals(LeafText.toToken(value))
        || (tolerance > 0
            && (value instanceof Double || value instanceof Float)
            && token.matches("-?\\d+(\\.\\d+)?(E-?\\d+)?")
            && Math.abs(Double.parseDouble(token) - ((Number) value).doubleValue()) <= tolerance);
  }

  private @Nullable String compareProperties(ContentPattern pattern, Object value, String path) {
    for (Map.Entry<String, ContentPattern> property : pattern.properties.entrySet()) {
      String propertyPath = path + "." + property.getKey();
      try {
        String mismatch =
            property.getValue().kind == Kind.WILDCARD
                ? null
                : compare(
                    property.getValue(),
                    PropertyReader.read(value, property.getKey()),
                    propertyPath);
        if (mismatch != null) {
          return mismatch;
        }
      } catch (ReflectiveOperationException e) {
        return propertyPath
            + " could not be read: "
            + (e.getCause() == null ? e.getMessage() : e.getCause());
      }
    }
    for (Field field : Fields.of(value.getClass())) {
      if (!pattern.properties.containsKey(field.getName())
          && PropertyReader.isPublicProperty(value.getClass(), field)
          && !PropertyReader.isUnset(value, field)) {
        return path
            + "."
            + field.getName()
            + " was "
            + summarize(Fields.get(field, value))
            + ", expected it to be unset";
      }
    }
    return null;
  }

  private @Nullable String compareInOrder(
      List<ContentPattern> patterns, List<?> elements, String path) {
    String mismatch = null;
    for (int i = 0; i < patterns.size() && mismatch == null; i++) {
      mismatch = compare(patterns.get(i), elements.get(i), path + "[" + i + "]");
    }
    return mismatch;
  }

  private @Nullable String compareInAnyOrder(
      List<ContentPattern> patterns, List<?> unmatched, String path) {
    // A wildcard must not take the element that an exact pattern needs.
    List<ContentPattern> exactFirst = new ArrayList<>(patterns);
    exactFirst.sort(Comparator.comparing(ContentPattern::hasWildcard));
    for (ContentPattern pattern : exactFirst) {
      int index = 0;
      while (index < unmatched.size() && compare(pattern, unmatched.get(index), path) != null) {
        index++;
      }
      if (index == unmatched.size()) {
        return path + " did not contain " + pattern;
      }
      unmatched.remove(index);
    }
    return null;
  }

  private static String summarize(@Nullable Object value) {
    String token = LeafText.toToken(value);
    return token != null ? token : "a " + Objects.requireNonNull(value).getClass().getSimpleName();
  }
}
