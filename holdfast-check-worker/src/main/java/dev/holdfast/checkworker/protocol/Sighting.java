package dev.holdfast.checkworker.protocol;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The actual value of an assertion: one of the JDK's immutable values or arrays of them, a List or
 * Set of values, or one of the stand-ins below. For a mock, it is the list of its unverified calls.
 */
public final class Sighting implements Serializable {
  private static final long serialVersionUID = 1L;

  public final int line;

  /** How many assertions come before it on its line. */
  public final int ordinal;

  /** Whether the value was passed as a primitive, which may have widened it. */
  public final boolean primitive;

  public final @Nullable Object value;

  public Sighting(int line, int ordinal, boolean primitive, @Nullable Object value) {
    this.line = line;
    this.ordinal = ordinal;
    this.primitive = primitive;
    this.value = value;
  }

  /** An enum constant, or a class literal, whose member is "class". */
  public static final class Member implements Serializable {
    private static final long serialVersionUID = 1L;

    public final String type;
    public final String name;

    public Member(String type, String name) {
      this.type = type;
      this.name = name;
    }
  }

  /** An array whose elements need stand-ins. */
  public static final class Elements implements Serializable {
    private static final long serialVersionUID = 1L;

    public final String type;
    public final List<@Nullable Object> values;

    public Elements(String type, List<@Nullable Object> values) {
      this.type = type;
      this.values = values;
    }
  }

  /** A call that a mock received. */
  public static final class Received implements Serializable {
    private static final long serialVersionUID = 1L;

    public final String method;
    public final List<@Nullable Object> arguments;

    public Received(String method, List<@Nullable Object> arguments) {
      this.method = method;
      this.arguments = arguments;
    }
  }

  /** A value that no literal can spell. */
  public enum Unknown {
    VALUE
  }
}
