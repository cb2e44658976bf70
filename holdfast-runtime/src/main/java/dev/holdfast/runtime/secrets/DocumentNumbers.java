package dev.holdfast.runtime.secrets;

/**
 * Numbers of passports, licences and national or tax ids. A placeholder keeps the layout and a
 * short prefix of letters, and passes the check-digit scheme that the number passed.
 */
final class DocumentNumbers {
  private static final int MIN_DIGITS = 4;
  private static final int MAX_LENGTH = 32;
  private static final int MAX_PREFIX_LETTERS = 3;
  private static final int MIN_LUHN_DIGITS = 9;
  private static final String SPANISH_CHECK_LETTERS = "TRWAGMYFPDXBNJZSQVHLCKE";

  /** A Chinese resident id: a region and a date of birth, before a serial and a check character. */
  private static final String CHINESE_PLACEHOLDER_PREFIX = "11010119900202";

  private DocumentNumbers() {}

  static boolean isDocumentNumber(String text) {
    return text.length() <= MAX_LENGTH
        && Chars.endOfRun(text, 0, " -./") == text.length()
        && Chars.digitsOf(text).length() >= MIN_DIGITS
        && 3 * Chars.digitsOf(text).length() >= Chars.compact(text).length();
  }

  static String createPlaceholder(String number, StandIns standIns) {
    return Chars.regroup(replaceCompact(Chars.compact(number), standIns), number);
  }

  private static String replaceCompact(String number, StandIns standIns) {
    String body = number.substring(0, number.length() - 1);
    char check = number.charAt(body.length());
    if (Chars.digitsOf(body).equals(body)) {
      if (body.length() == 17 && Character.toUpperCase(check) == computeChineseCheck(body)) {
        if (body.startsWith(CHINESE_PLACEHOLDER_PREFIX)) {
          return number;
        }
        int serial = standIns.serialOf(body, CHINESE_PLACEHOLDER_PREFIX) % 1000;
        body = CHINESE_PLACEHOLDER_PREFIX + Integer.toString(1000 + serial).substring(1);
        return body + computeChineseCheck(body);
      } else if (body.length() == 8 && check == computeSpanishCheck(body)) {
        body = standIns.of(body);
        return body + computeSpanishCheck(body);
      } else if (number.length() >= MIN_LUHN_DIGITS && check == Accounts.luhnDigit(body)) {
        body = standIns.of(body);
        return body + Accounts.luhnDigit(body);
      }
    }
    int prefixLength = 0;
    while (Chars.isLetter(number.charAt(prefixLength))) {
      prefixLength++;
    }
    prefixLength = prefixLength > MAX_PREFIX_LETTERS ? 0 : prefixLength;
    return number.substring(0, prefixLength) + standIns.of(number.substring(prefixLength));
  }

  /** ISO 7064, MOD 11-2. */
  private static char computeChineseCheck(String body) {
    int sum = 0;
    for (int i = 0; i < body.length(); i++) {
      sum = (sum + body.charAt(i) - '0') * 2 % 11;
    }
    return "10X98765432".charAt(sum);
  }

  private static char computeSpanishCheck(String body) {
    return SPANISH_CHECK_LETTERS.charAt(Integer.parseInt(body) % SPANISH_CHECK_LETTERS.length());
  }
}
