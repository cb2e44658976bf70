package dev.holdfast.runtime.state;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One object in a snapshot. Wherever a graph holds a <em>value</em>, that is null, a boxed
 * primitive, a String or a Node. Nodes compare by identity, so sharing and cycles are kept.
 */
public final class Node {
  /** Which of a node's parts describe the object. */
  public enum Kind {
    /** An instance of the program's own class: {@link #fields}, which may be only some of them. */
    OBJECT,
    /** An array: {@link #elements()}. */
    ARRAY,
    /** A JDK object, as the public {@link #calls} that make it. */
    MADE,
    /** An enum constant or the value of a static final field: {@link #detail()} is Owner#NAME. */
    CONSTANT,
    /** A class literal: {@link #detail()} is its name. */
    CLASS,
    /** A collaborator at the edge. {@link #type} is the stable type that a stub would have. */
    STUB,
    /** Something that cannot be rebuilt: {@link #detail()} says why. */
    OPAQUE
  }

  public final Kind kind;

  /** As {@link Class#getName()} gives it. */
  public final String type;

  /** Keyed by field name; a field that a subclass hides is keyed Declaring#name. */
  public final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  /** A constructor or static factory first, then methods to call on its result. */
  public final List<Call> calls = new ArrayList<>();

  private @Nullable Object content;

  public Node(Kind kind, String type) {
    this.kind = kind;
    this.type = type;
  }

  /** A primitive array, or an {@code Object[]} of values. */
  public Object elements() {
    return Objects.requireNonNull(content);
  }

  public Node withElements(Object elements) {
    content = elements;
    return this;
  }

  public String detail() {
    return (String) Objects.requireNonNull(content);
  }

  /** A STUB may have a detail or not. */
  boolean hasDetail() {
    return content instanceof String;
  }

  public Node withDetail(String detail) {
    content = detail;
    return this;
  }
}
