package dev.holdfast.worker.render;

import dev.holdfast.worker.source.Literals;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes parts of identifiers out of names and values. They hold only ASCII letters and digits. */
final class Words {
  private static final Pattern WORD = Pattern.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+");
  private static final int LONGEST_PHRASE = 24;

  private static final int LONGEST_SPELLED_OUT = 8;
  private static final String SYMBOLS = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n\t";
  private static final List<String> SYMBOL_NAMES =
      split(
          "Space Bang Quote Hash Dollar Percent Ampersand Apostrophe Open Close Star Plus Comma Dash Dot Slash Colon Semicolon "
              + "Less Equals Greater Question At Bracket Backslash Bracket Caret Underscore Backtick Brace Bar Brace Tilde Newline Tab");

  private Words() {}

  static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(text); word.find(); ) {
      words.add(word.group().toLowerCase(Locale.ROOT));
    }
    return words;
  }

  static String capitalized(String word) {
    return word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  static String camel(List<String> words) {
    StringBuilder joined = new StringBuilder();
    words.forEach(word -> joined.append(joined.length() == 0 ? word : capitalized(word)));
    return joined.toString();
  }

  static String pascal(String text) {
    return capitalized(camel(split(text)));
  }

  /** {@code getTotalCents} gives {@code TotalCents}. */
  static String property(String accessor) {
    return pascal(accessor.replaceFirst("^(get|is)(?=[A-Z])", ""));
  }

  /** A value as a reader would say it, or "" where that would not help. */
  static String of(@Nullable Object value) {
    if (value == null) {
      return "Null";
    } else if (value instanceof Class) {
      return pascal(((Class<?>) value).getSimpleName());
    } else if (value instanceof Collection || value.getClass().isArray()) {
      int size =
          value instanceof Collection ? ((Collection<?>) value).size() : Array.getLength(value);
      return size == 0 ? "NoElements" : size == 1 ? "OneElement" : size + "Elements";
    } else if (value instanceof Number) {
      String number = value.toString().replaceFirst("\\.0$", "");
      return number.equals("0")
          ? "Zero"
          : number.length() > 6 ? "" : pascal(number.replace("-", "Minus").replace(".", "Point"));
    } else if (value instanceof Character && !Character.isLetterOrDigit((Character) value)) {
      String name = Character.getName((Character) value);
      return name == null ? "" : shortened(name.replaceFirst(" \\(.*", ""));
    }
    if (value instanceof Optional) {
      return ((Optional<?>) value).isPresent() ? of(((Optional<?>) value).get()) : "Empty";
    } else if (!Literals.isPlain(value) && !(value instanceof Enum)) {
      return "";
    }
    String text = value instanceof Enum ? ((Enum<?>) value).name() : value.toString();
    if (text.length() == 1 && !Character.isLetterOrDigit(text.charAt(0))) {
      return of(text.charAt(0));
    }
    if (text.matches("-?\\d+\\.\\d+")) {
      return shortened(text.replace("-", "Minus").replace(".", "Point"));
    }
    return text.isEmpty()
        ? "EmptyString"
        : text.trim().isEmpty()
            ? "Blank"
            : shortened(value instanceof String ? spelledOut(text) : text);
  }

  /** In a short text, the symbols are often the point. */
  private static String spelledOut(String text) {
    if (text.length() > LONGEST_SPELLED_OUT || text.matches("[\\w ]*")) {
      return text;
    }
    StringBuilder spelled = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      int symbol = SYMBOLS.indexOf(text.charAt(i));
      spelled.append(
          symbol < 0 ? String.valueOf(text.charAt(i)) : ' ' + SYMBOL_NAMES.get(symbol) + ' ');
    }
    return spelled.toString();
  }

  private static String shortened(String text) {
    StringBuilder phrase = new StringBuilder();
    for (String word : split(text.substring(0, Math.min(text.length(), 80)))) {
      if (phrase.length() + word.length() > LONGEST_PHRASE) {
        break;
      }
      phrase.append(capitalized(word));
    }
    return phrase.toString();
  }
}
