package dev.holdfast.runtime.secrets;

/** Finds card numbers, IBANs and US social security numbers; stand-ins pass the same checks. */
final class Accounts {
  private static final int ISSUER_DIGITS = 4;
  private static final int SHORTEST_IBAN = 15;
  private static final int LONGEST_IBAN = 34;

  private final StandIns standIns;

  Accounts(StandIns standIns) {
    this.standIns = standIns;
  }

  /** Looks at a word that starts with a digit. */
  void number(Edit edit, int start) {
    String text = edit.text;
    if (Chars.at(text, start - 1) == '.' && Chars.isDigit(Chars.at(text, start - 2))) {
      return; // The fraction of a decimal number.
    }
    int length = cardLength(text, start);
    int end = length == 0 ? -1 : endOfGroups(text, start, length, " -");
    String digits = end < 0 ? "" : Chars.compact(text.substring(start, end));
    if (end > 0 && isDigits(digits) && isLuhn(digits)) {
      String body =
          digits.substring(0, ISSUER_DIGITS)
              + standIns.of(digits.substring(ISSUER_DIGITS, length - 1));
      edit.replace(start, Chars.regroup(body + luhnDigit(body), text.substring(start, end)));
    } else if (isSocialSecurity(text, start)) {
      edit.replace(start, standIns.of(text.substring(start, start + 11)));
    }
  }

  /** Looks at a word that starts with a capital. */
  void iban(Edit edit, int start) {
    String text = edit.text;
    if (!Chars.isUpper(Chars.at(text, start + 1))
        || !Chars.isDigit(Chars.at(text, start + 2))
        || !Chars.isDigit(Chars.at(text, start + 3))) {
      return;
    }
    for (int length = SHORTEST_IBAN; length <= LONGEST_IBAN; length++) {
      int end = endOfGroups(text, start, length, " ");
      String iban = end < 0 ? "" : Chars.compact(text.substring(start, end));
      if (end > 0 && remainder(iban.substring(4) + iban.substring(0, 4)) == 1) {
        String country = iban.substring(0, 2);
        String account = standIns.of(iban.substring(4));
        String check = Integer.toString(198 - remainder(account + country + "00")).substring(1);
        edit.replace(start, Chars.regroup(country + check + account, text.substring(start, end)));
        return;
      }
    }
  }

  /** The length of the cards that start as this number does, or 0. */
  private static int cardLength(String text, int start) {
    char second = Chars.at(text, start + 1);
    switch (text.charAt(start)) {
      case '2':
        return second >= '2' && second <= '7' ? 16 : 0;
      case '3':
        return second == '4' || second == '7' ? 15 : second == '5' ? 16 : 14;
      case '4':
      case '5':
      case '6':
        return 16;
      default:
        return 0;
    }
  }

  /** Where a word of that many characters ends, if it is whole or in groups of four or more. */
  private static int endOfGroups(String text, int start, int length, String separators) {
    int end = start;
    int group = 0;
    for (int count = 0; count < length; count++) {
      if (group >= 4 && separators.indexOf(Chars.at(text, end)) >= 0) {
        end++;
        group = 0;
      }
      char c = Chars.at(text, end++);
      if (!Chars.isDigit(c) && !Chars.isUpper(c)) {
        return -1;
      }
      group++;
    }
    return Chars.isAlphanumeric(Chars.at(text, end)) ? -1 : end;
  }

  private static boolean isSocialSecurity(String text, int start) {
    return Chars.at(text, start + 3) == '-'
        && Chars.at(text, start + 6) == '-'
        && Chars.at(text, start - 1) != '-'
        && Chars.endOfRun(text, start, "-") == start + 11
        && Chars.compact(text.substring(start, start + 11)).length() == 9
        && isDigits(Chars.compact(text.substring(start, start + 11)));
  }

  private static boolean isDigits(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!Chars.isDigit(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isLuhn(String digits) {
    int last = digits.length() - 1;
    return luhnDigit(digits.substring(0, last)) == digits.charAt(last);
  }

  static char luhnDigit(String body) {
    int sum = 0;
    for (int i = 0; i < body.length(); i++) {
      int digit = (body.charAt(body.length() - 1 - i) - '0') * (i % 2 == 0 ? 2 : 1);
      sum += digit / 10 + digit % 10;
    }
    return (char) ('0' + (10 - sum % 10) % 10);
  }

  /** Modulo 97, with letters counting from 10. */
  private static int remainder(String text) {
    int remainder = 0;
    for (int i = 0; i < text.length(); i++) {
      int value = Character.digit(text.charAt(i), 36);
      remainder = (remainder * (value < 10 ? 10 : 100) + value) % 97;
    }
    return remainder;
  }
}
