package dev.holdfast.walk.model;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Something that the application did wrong.
 *
 * @param gist the message without the numbers and typed text that vary from one time to the next
 * @param stack the innermost places in the application's scripts, as path:line:column
 */
public record Fault(Type type, String message, String gist, List<String> stack) {
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w-])-?\\d[\\w.-]*");
  private static final int LONGEST_MESSAGE = 300;

  /** How a fault shows. */
  public enum Type {
    UNCAUGHT("Uncaught error"),
    REJECTION("Unhandled rejection"),
    ERROR("Console error"),
    WARNING("Console warning"),
    ASSERTION("Failed assertion"),
    INVARIANT("Broken invariant"),
    SERVER("Server error"),
    CRASH("Crash"),
    HANG("Hang");

    private final String title;

    Type(String title) {
      this.title = title;
    }
  }

  public Fault {
    requireNonNull(type, "a fault needs a type");
    requireNonNull(message, "a fault needs a message");
    requireNonNull(gist, "a fault needs a gist");
    requireNonNull(stack, "a fault needs a stack");
  }

  public static Fault of(Type type, String text, List<String> stack, Collection<String> typed) {
    String line = text.strip().lines().findFirst().orElse("");
    String gist = line;
    for (String value : typed) {
      if (value.strip().length() > 2 && gist.contains(value.strip())) {
        gist = gist.replaceAll("(?<!\\w)" + Pattern.quote(value.strip()) + "(?!\\w)", "*");
      }
    }
    return new Fault(type, cut(line), cut(NUMBER.matcher(gist).replaceAll("*")), stack);
  }

  private static String cut(String text) {
    return text.length() > LONGEST_MESSAGE ? text.substring(0, LONGEST_MESSAGE) + "..." : text;
  }

  public String describe() {
    return type.title + ": " + message + (stack.isEmpty() ? "" : " (at " + stack.get(0) + ")");
  }

  /** Whether both come from one place in one version of the application. */
  public boolean isSameAs(Fault other) {
    return type == other.type
        && frame(0).equals(other.frame(0))
        && (gist.equals(other.gist)
            || message.equals(other.message)
            || (!stack.isEmpty() && frame(1).equals(other.frame(1)) && readsLike(other)));
  }

  /** Whether this may be an earlier fault again, after its code has moved. */
  public boolean isRecurrenceOf(Fault earlier) {
    return isSameAs(earlier) || (type == earlier.type && gist.equals(earlier.gist));
  }

  private String frame(int depth) {
    return depth < stack.size() ? stack.get(depth) : "";
  }

  private boolean readsLike(Fault other) {
    List<String> mine = List.of(gist.split("\\s+"));
    List<String> theirs = List.of(other.gist.split("\\s+"));
    return 4 * mine.stream().filter(theirs::contains).count() >= mine.size() + theirs.size();
  }
}
