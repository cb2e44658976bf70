package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that the outside world told the program. */
public final class Answer {
  /** Who was asked. Each says what its key and value are; the key is empty unless mentioned. */
  public enum Kind {
    /** An instant in ISO 8601. */
    CLOCK(true),
    /** A Long. */
    NANO_TIME(true),
    /** Keyed by the draw, such as {@code nextInt(6)}: a number, a Boolean, or bytes in hex. */
    RANDOM(true),
    UUID(true),
    /** Some {@link Content} from standard input. */
    INPUT(true),
    /** Keyed by method and URL: an {@link Exchange}. */
    HTTP(true),
    /** Keyed by SQL and parameters: {@link Rows}. */
    QUERY(true),
    /** Keyed by SQL and parameters: an Integer. */
    UPDATE(true),
    /** The program opened a connection through {@code DriverManager}. */
    DATABASE(false),
    /** The program slept. */
    SLEEP(false),
    /** Keyed by name: a String, or null. */
    ENV(false),
    /** Keyed by name: a String, or null. */
    PROPERTY(false),
    /** A language tag. */
    LOCALE(false),
    TIME_ZONE(false),
    CHARSET(false),
    /** Keyed by {@link Places name}: {@link Content}, true if that is unknown, null if absent. */
    FILE(false),
    /** Keyed by {@link Places name}. */
    FOLDER(false),
    /** Keyed by a real folder: its stand-in. See {@link Places}. */
    PLACE(false);

    /** Whether asking again gets the next answer, not the same one. */
    public final boolean isSequence;

    Kind(boolean isSequence) {
      this.isSequence = isSequence;
    }
  }

  public final Kind kind;
  public final String key;
  public final @Nullable Object value;

  public Answer(Kind kind, String key, @Nullable Object value) {
    this.kind = kind;
    this.key = key;
    this.value = value;
  }

  /** Reads what {@link #toCall} gave. */
  public static Answer of(Call stored) {
    List<@Nullable Object> parts = new ArrayList<>();
    for (Object part : stored.arguments) {
      parts.add(part instanceof Node ? ((Node) part).elements() : part);
    }
    Kind kind = Kind.valueOf(stored.owner);
    switch (kind) {
      case HTTP:
        return new Answer(kind, stored.name, Exchange.of(parts));
      case QUERY:
        return new Answer(kind, stored.name, Rows.of(parts));
      default:
        return new Answer(kind, stored.name, parts.get(0));
    }
  }

  /** This answer in the values of a snapshot: the kind as owner, and the key as name. */
  public Call toCall() {
    List<@Nullable Object> arguments = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (Object part : parts()) {
      arguments.add(
          part instanceof byte[] ? new Node(Node.Kind.ARRAY, "[B").withElements(part) : part);
      types.add("java.lang.Object");
    }
    return new Call(kind.name(), key, types, arguments);
  }

  private List<@Nullable Object> parts() {
    if (value instanceof Exchange) {
      return ((Exchange) value).parts();
    }
    return value instanceof Rows ? ((Rows) value).parts() : Collections.singletonList(value);
  }

  String question() {
    return question(kind, key);
  }

  static String question(Kind kind, String key) {
    return kind.name() + ' ' + key;
  }

  @Override
  public String toString() {
    return question() + " = " + parts();
  }
}
