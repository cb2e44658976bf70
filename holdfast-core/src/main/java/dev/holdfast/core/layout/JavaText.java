package dev.holdfast.core.layout;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of Java source that can be cut at its punctuation.
 *
 * @param text the source, with its comments blanked
 * @param mask the same, with the inside of each literal replaced by as many underscores
 */
public record JavaText(String text, String mask) {
  public static JavaText of(String source) {
    char[] text = source.toCharArray();
    char[] mask = source.toCharArray();
    for (int at = 0; at < text.length; ) {
      int end = at + 1;
      if (text[at] == '"' || text[at] == '\'') {
        end = endOfLiteral(source, at);
        for (int i = at + 1; i < end - 1; i++) {
          mask[i] = '_';
        }
      } else if (source.startsWith("//", at) || source.startsWith("/*", at)) {
        String closer = text[at + 1] == '/' ? "\n" : "*/";
        int closed = source.indexOf(closer, at + 2);
        end = closed < 0 ? text.length : closed + closer.length();
        for (int i = at; i < end; i++) {
          text[i] = ' ';
          mask[i] = ' ';
        }
      }
      at = end;
    }
    return new JavaText(new String(text), new String(mask));
  }

  private static int endOfLiteral(String source, int start) {
    String quote = source.substring(start, start + (source.startsWith("\"\"\"", start) ? 3 : 1));
    int at = start + quote.length();
    while (at < source.length() && !source.startsWith(quote, at)) {
      at += source.charAt(at) == '\\' ? 2 : 1;
    }
    return Math.min(source.length(), at + quote.length());
  }

  public int length() {
    return text.length();
  }

  public JavaText slice(int from, int to) {
    return new JavaText(text.substring(from, to), mask.substring(from, to));
  }

  public JavaText from(int index) {
    return slice(index, length());
  }

  public JavaText strip() {
    int from = length() - mask.stripLeading().length();
    return slice(from, Math.max(from, mask.stripTrailing().length()));
  }

  /** Where the bracket at this index closes; the length if it never does. */
  public int closing(int open) {
    int depth = 0;
    for (int at = open; at < length(); at++) {
      depth += depthChange(at);
      if (depth == 0) {
        return at;
      }
    }
    return length();
  }

  /** The places outside all brackets and type arguments where this punctuation starts. */
  public List<Integer> find(String punctuation) {
    List<Integer> places = new ArrayList<>();
    int depth = 0;
    int typeDepth = 0;
    for (int at = 0; at < length(); at++) {
      if (depth == 0 && typeDepth == 0 && mask.startsWith(punctuation, at)) {
        places.add(at);
      }
      depth += depthChange(at);
      if (mask.charAt(at) == '<' && at > 0 && " <".indexOf(mask.charAt(at - 1)) < 0) {
        typeDepth++;
      } else if (mask.charAt(at) == '>' && typeDepth > 0) {
        typeDepth--;
      }
    }
    return places;
  }

  /** The stripped pieces between the places that {@link #find} gives. */
  public List<JavaText> split(String punctuation) {
    List<JavaText> pieces = new ArrayList<>();
    int from = 0;
    for (int place : find(punctuation)) {
      pieces.add(slice(from, place).strip());
      from = place + punctuation.length();
    }
    pieces.add(from(from).strip());
    return pieces;
  }

  private int depthChange(int at) {
    return switch (mask.charAt(at)) {
      case '(', '[', '{' -> 1;
      case ')', ']', '}' -> -1;
      default -> 0;
    };
  }
}
