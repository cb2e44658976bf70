package dev.holdfast.runtime.content;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The expected content of a value, as a tree. {@link #toString} gives the text that tests hold. */
public final class ContentPattern {
  /** What a pattern matches. */
  public enum Kind {
    /** Any value: {@code *}. */
    WILDCARD,
    /** A value with the {@link LeafText} token: {@code 'tea'}. */
    LEAF,
    /** Elements in order: {@code [1, 2]}. */
    LIST,
    /** Elements, or a map's entries, in any order: <code>{1, 2}</code>. */
    SET,
    /** A map's entry, whose two elements are its key and its value: {@code 'tea': 2}. */
    ENTRY,
    /** Properties: {@code Order(id=5)}. */
    OBJECT
  }

  public static final ContentPattern WILDCARD = new ContentPattern(Kind.WILDCARD, "*");

  public final Kind kind;

  /** A leaf's token, or an object's simple class name, which is empty for any class. */
  final String label;

  public final List<ContentPattern> elements = new ArrayList<>();
  public final Map<String, ContentPattern> properties = new LinkedHashMap<>();

  /** How many further elements there are, with any content. */
  int omittedCount;

  private ContentPattern(Kind kind, String label) {
    this.kind = kind;
    this.label = label;
  }

  public static ContentPattern ofLeaf(String token) {
    return new ContentPattern(Kind.LEAF, token);
  }

  public static ContentPattern ofElements(
      Kind kind, List<ContentPattern> elements, int omittedCount) {
    ContentPattern pattern = new ContentPattern(kind, "");
    pattern.elements.addAll(elements);
    pattern.omittedCount = omittedCount;
    return pattern;
  }

  public static ContentPattern ofObject(
      String simpleClassName, Map<String, ContentPattern> properties) {
    ContentPattern pattern = new ContentPattern(Kind.OBJECT, simpleClassName);
    pattern.properties.putAll(properties);
    return pattern;
  }

  /** This pattern, with a wildcard wherever {@code other} differs from it. */
  public ContentPattern generalize(ContentPattern other) {
    if (kind != other.kind
        || !label.equals(other.label)
        || elements.size() != other.elements.size()
        || omittedCount != other.omittedCount) {
      return WILDCARD;
    }
    ContentPattern general = new ContentPattern(kind, label);
    general.omittedCount = omittedCount;
    for (int i = 0; i < elements.size(); i++) {
      general.elements.add(elements.get(i).generalize(other.elements.get(i)));
    }
    properties.forEach(
        (name, value) ->
            general.properties.put(
                name, value.generalize(other.properties.getOrDefault(name, WILDCARD))));
    other.properties.keySet().forEach(name -> general.properties.putIfAbsent(name, WILDCARD));
    return general;
  }

  /** A copy without the properties that name private fields. */
  public ContentPattern removePrivateNames() {
    ContentPattern copy = new ContentPattern(kind, label);
    copy.omittedCount = omittedCount;
    elements.forEach(element -> copy.elements.add(element.removePrivateNames()));
    properties.forEach((name, value) -> copy.properties.put(name, value.removePrivateNames()));
    copy.properties.keySet().removeIf(name -> name.startsWith(PropertyReader.PRIVATE_PREFIX));
    return copy;
  }

  public boolean hasWildcard() {
    return kind == Kind.WILDCARD || streamChildren().anyMatch(ContentPattern::hasWildcard);
  }

  public boolean hasPrivateName() {
    return properties.keySet().stream()
            .anyMatch(name -> name.startsWith(PropertyReader.PRIVATE_PREFIX))
        || streamChildren().anyMatch(ContentPattern::hasPrivateName);
  }

  private Stream<ContentPattern> streamChildren() {
    return Stream.concat(elements.stream(), properties.values().stream());
  }

  @Override
  public String toString() {
    List<String> parts =
        elements.stream().map(ContentPattern::toString).collect(Collectors.toList());
    if (omittedCount > 0) {
      parts.add(omittedCount + " more");
    }
    properties.forEach((name, value) -> parts.add(name + "=" + value));
    switch (kind) {
      case LIST:
        return "[" + String.join(", ", parts) + "]";
      case SET:
        return "{" + String.join(", ", parts) + "}";
      case ENTRY:
        return String.join(": ", parts);
      case OBJECT:
        return label + "(" + String.join(", ", parts) + ")";
      default:
        return label;
    }
  }
}
