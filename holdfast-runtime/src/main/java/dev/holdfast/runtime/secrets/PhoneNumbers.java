package dev.holdfast.runtime.secrets;

import java.util.List;

/** A placeholder keeps the country code, the area code and the layout, and ends in 200 0nnn. */
final class PhoneNumbers {
  private static final int SUBSCRIBER_DIGITS = 7;
  private static final int NATIONAL_DIGITS = 10;
  private static final int MAX_DIGITS = 17;
  private static final int MAX_LIST_LENGTH = 120;
  private static final String PLACEHOLDER_PREFIX = "2000";
  private static final String[] SUBSCRIBER_LAYOUTS = {"000-0000", "000 0000", "000.0000"};
  private static final String PUNCTUATION = " +()-./\u00a0\u2010\u2011\u2012\u2013\u202f";

  private PhoneNumbers() {}

  /** An extension or a short label may follow the number. */
  static boolean isPhoneNumber(String text) {
    int start = text.startsWith("tel:") ? 4 : 0;
    int end = findEnd(text, start);
    int digitCount = Chars.digitsOf(text.substring(start, end)).length();
    return digitCount >= SUBSCRIBER_DIGITS
        && digitCount <= MAX_DIGITS
        && text.length() - end <= 12
        && Chars.digitsOf(text.substring(end)).length() < SUBSCRIBER_DIGITS;
  }

  /** Adds each number of a value that has several, or a label or a remark too. */
  static void findAll(String text, int from, int to, List<Assignments.Found> found) {
    String value = text.substring(from, to);
    for (int i = 0; i < value.length() && value.length() <= MAX_LIST_LENGTH; i++) {
      if (Chars.isDigit(value.charAt(i))) {
        String number = value.substring(i, findEnd(value, i));
        if (isPhoneNumber(number) && !Chars.isLetter(Chars.at(value, i - 1))) {
          found.add(new Assignments.Found(from + i, number, Secrecy.PHONE));
        }
        i += number.length();
      }
    }
  }

  /** The index after the last digit of the number that starts at {@code start}. */
  static int findEnd(String text, int start) {
    int end = start;
    for (int i = start, digitCount = 0; i < text.length(); i++) {
      if (Chars.isDigit(text.charAt(i))) {
        end = i + 1;
        digitCount++;
      } else if (PUNCTUATION.indexOf(text.charAt(i)) < 0
          || (digitCount >= SUBSCRIBER_DIGITS && text.startsWith(" / ", i))) {
        break;
      }
    }
    return end;
  }

  static String createPlaceholder(String phone, StandIns standIns) {
    int end = findEnd(phone, phone.startsWith("tel:") ? 4 : 0);
    int start = findSubscriberStart(phone, end);
    String subscriber = Chars.digitsOf(phone.substring(start, end));
    if (subscriber.startsWith(PLACEHOLDER_PREFIX) && !standIns.isReal(subscriber)) {
      return phone;
    }
    int serial = standIns.serialOf("phone" + subscriber, "phone");
    String digits;
    int attempt = 0;
    do {
      digits = PLACEHOLDER_PREFIX + Integer.toString(1000 + (serial + attempt) % 1000).substring(1);
    } while (!standIns.tryIssue(digits, attempt++));
    return phone.substring(0, start)
        + Chars.regroup(digits, phone.substring(start, end))
        + phone.substring(end);
  }

  /** Programs strip or change the punctuation, and strip the country code. */
  static void addOtherForms(String phone, String placeholder, KnownSecrets.Adder known) {
    int end = findEnd(phone, phone.startsWith("tel:") ? 4 : 0);
    String digits = Chars.digitsOf(phone.substring(0, end));
    String placeholderDigits = Chars.digitsOf(placeholder.substring(0, end));
    known.add(digits, placeholderDigits);
    int nationalStart = Math.max(0, digits.length() - NATIONAL_DIGITS);
    known.add(digits.substring(nationalStart), placeholderDigits.substring(nationalStart));
    int tailStart = digits.length() - SUBSCRIBER_DIGITS;
    for (String layout : SUBSCRIBER_LAYOUTS) {
      known.add(
          Chars.regroup(digits.substring(tailStart), layout),
          Chars.regroup(placeholderDigits.substring(tailStart), layout));
    }
    int start = findSubscriberStart(phone, end);
    known.add(phone.substring(start, end), placeholder.substring(start, end));
  }

  private static int findSubscriberStart(String phone, int end) {
    int start = end;
    for (int digitCount = 0; digitCount < SUBSCRIBER_DIGITS; ) {
      digitCount += Chars.isDigit(phone.charAt(--start)) ? 1 : 0;
    }
    return start;
  }
}
