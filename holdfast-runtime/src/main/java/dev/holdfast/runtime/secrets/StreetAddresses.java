package dev.holdfast.runtime.secrets;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A placeholder keeps the layout, the punctuation, and two-letter state and country codes. */
final class StreetAddresses {
  private static final int MAX_LENGTH = 250;
  private static final List<String> STREET_WORDS =
      Arrays.asList(
          ("street st road rd avenue ave lane drive way place court terrace square boulevard blvd"
                  + " close house cottage rue via calle")
              .split(" "));

  private StreetAddresses() {}

  /** For a name that can only mean a street. */
  static boolean isStreet(String text) {
    return text.length() <= MAX_LENGTH && Chars.countLetters(text) >= 3 && !isTechnical(text);
  }

  /** For a name such as {@code address}, which hosts, mailboxes and pointers have too. */
  static boolean isPostalAddress(String text) {
    if (!isStreet(text)) {
      return false;
    }
    boolean hasNumber = false;
    boolean hasStreetWord = false;
    int capitalizedCount = 0;
    int ideographCount = 0;
    int wordCount = 0;
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = Chars.until(text, start, " ,\n");
      String word = text.substring(start, end);
      wordCount += word.isEmpty() ? 0 : 1;
      hasNumber |= Chars.isDigit(Chars.at(word, 0));
      hasStreetWord |= STREET_WORDS.contains(word.toLowerCase(Locale.ROOT));
      capitalizedCount += Character.isUpperCase(Chars.at(word, 0)) ? 1 : 0;
    }
    for (int i = 0; i < text.length(); i++) {
      ideographCount += text.charAt(i) >= '\u2e80' ? 1 : 0;
    }
    return ideographCount >= 4
        || (wordCount >= 2 && (hasNumber || hasStreetWord))
        || (capitalizedCount >= 2 && text.indexOf(',') > 0);
  }

  private static boolean isTechnical(String text) {
    for (int i = 1; i < text.length() - 1; i++) {
      char c = text.charAt(i);
      boolean isPort = c == ':' && Chars.isDigit(text.charAt(i + 1));
      // "Flat 3.1" has one dot, and an IP address three.
      boolean isIpAddress =
          c == '.'
              && Chars.isDigit(text.charAt(i - 1))
              && Chars.isDigit(text.charAt(i + 1))
              && Chars.at(text, Chars.endOfRun(text, i + 1, "")) == '.';
      if (isPort || isIpAddress) {
        return true;
      }
    }
    return text.contains("://")
        || text.contains("0x")
        || Chars.until(text, 0, "@={<") < text.length();
  }

  /**
   * Each line and comma-separated part has its own, so a program that splits one finds the same.
   */
  static String createPlaceholder(String address, StandIns standIns) {
    char[] placeholder = address.toCharArray();
    for (int start = 0, end; start < address.length(); start = end + 1) {
      end = Chars.until(address, start, ",\n");
      StringBuilder compact = new StringBuilder();
      for (int i = start; i < end; i++) {
        if (isReplaced(address, i, start > 0)) {
          compact.append(address.charAt(i));
        }
      }
      String replacement = standIns.of(compact.toString());
      for (int i = start, next = 0; i < end; i++) {
        if (isReplaced(address, i, start > 0)) {
          placeholder[i] = replacement.charAt(next++);
        }
      }
    }
    return new String(placeholder);
  }

  /** The first part, and any other with a number in it. A city alone identifies nobody. */
  static void addOtherForms(String address, String placeholder, KnownSecrets.Adder known) {
    for (int start = 0, end; start < address.length(); start = end + 1) {
      end = Chars.until(address, start, ",\r\n");
      int partStart = Chars.skipBlanks(address, start);
      String part = address.substring(partStart, end).trim();
      if (isPostalAddress(part) && (start == 0 || !Chars.digitsOf(part).isEmpty())) {
        known.add(part, placeholder.substring(partStart, end).trim());
      }
    }
  }

  private static boolean isReplaced(String address, int index, boolean mayBeRegionCode) {
    char c = address.charAt(index);
    if (mayBeRegionCode && Chars.isUpper(c)) {
      int start = Chars.isUpper(Chars.at(address, index - 1)) ? index - 1 : index;
      return Chars.at(address, start - 1) != ' '
          || !Chars.isUpper(Chars.at(address, start + 1))
          || Character.isLetterOrDigit(Chars.at(address, start + 2));
    }
    return Chars.isAlphanumeric(c) || c > '~';
  }
}
