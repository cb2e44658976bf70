package dev.holdfast.runtime.secrets;

import java.util.Map;

/**
 * Makes stand-ins: letters become x, digits 1, and the last few count the secrets of that shape in
 * the order that they were met. A hash would let a reader confirm a guess; a count cannot.
 */
final class StandIns {
  private static final String SEPARATORS = "-_.:/ =+\r\n";
  private static final int SHORTEST_HEX = 16;
  private static final int MAX_ATTEMPTS = 10;
  private static final int MOST_REMEMBERED = 20_000;

  // Keyed by fingerprint, so that a long secret takes no more memory than a short one.
  private final Map<Long, Integer> serials = new Recent<>(MOST_REMEMBERED);
  private final Map<Long, Integer> countsByShape = new Recent<>(MOST_REMEMBERED);

  /** For values of a placeholder's form: true if it came as input, false if it was issued. */
  private final Map<Long, Boolean> isRealByValue = new Recent<>(MOST_REMEMBERED);

  private boolean expectsUnmaskedInput;

  void expectUnmaskedInput() {
    expectsUnmaskedInput = true;
  }

  /** Whether {@code value}, which has a placeholder's form, is real data nevertheless. */
  boolean isReal(String value) {
    return expectsUnmaskedInput && recordOrigin(value, true);
  }

  /** Returns false if {@code placeholder} equals a real value and the caller must try another. */
  boolean tryIssue(String placeholder, int attempt) {
    return !expectsUnmaskedInput || !recordOrigin(placeholder, false) || attempt >= MAX_ATTEMPTS;
  }

  private boolean recordOrigin(String value, boolean isReal) {
    Boolean first = isRealByValue.putIfAbsent(fingerprint(value), isReal);
    return first == null ? isReal : first;
  }

  /** The same length as the secret. A stand-in is its own. */
  String of(String secret) {
    boolean hex = isHex(secret);
    char[] standIn = secret.toCharArray();
    int places = 0;
    for (int i = 0; i < standIn.length; i++) {
      standIn[i] = filler(standIn[i], hex);
      places += Chars.isAlphanumeric(standIn[i]) ? 1 : 0;
    }
    int counting = Math.max(1, Math.min(4, places / 3));
    int firstCounting = standIn.length;
    while (firstCounting > 0 && counting > 0) {
      counting -= Chars.isAlphanumeric(standIn[--firstCounting]) ? 1 : 0;
    }
    // Only a short number has a placeholder's form by chance.
    boolean isShortNumber = places >= 3 && places <= 9 && places == Chars.digitsOf(secret).length();
    if (places == 0
        || (isStandIn(secret, standIn, firstCounting) && !(isShortNumber && isReal(secret)))) {
      return secret;
    }
    int serial = serialOf(secret, new String(standIn));
    for (int attempt = 0; ; attempt++) {
      String candidate = addSerial(standIn.clone(), firstCounting, serial + attempt, hex);
      if (!isShortNumber || tryIssue(candidate, attempt)) {
        return candidate;
      }
    }
  }

  private static String addSerial(char[] standIn, int firstCounting, int serial, boolean hex) {
    for (int i = standIn.length - 1; i >= firstCounting; i--) {
      if (Chars.isAlphanumeric(standIn[i])) {
        char zero = Chars.isDigit(standIn[i]) ? '0' : Chars.isUpper(standIn[i]) ? 'A' : 'a';
        int base = zero == '0' ? 10 : hex ? 6 : 26;
        standIn[i] = (char) (zero + (standIn[i] - zero + serial) % base);
        serial /= base;
      }
    }
    return new String(standIn);
  }

  private static boolean isStandIn(String text, char[] fillers, int firstCounting) {
    for (int i = 0; i < fillers.length; i++) {
      char c = text.charAt(i);
      if (c != fillers[i] && (i < firstCounting || !Chars.isAlphanumeric(c))) {
        return false;
      }
    }
    return true;
  }

  /** Counts from 1 among the secrets of that shape. */
  int serialOf(String secret, String shape) {
    Long key = fingerprint(secret);
    Integer serial = serials.get(key);
    if (serial == null) {
      Long shapeKey = fingerprint(shape);
      Integer count = countsByShape.get(shapeKey);
      serial = count == null ? 1 : count + 1;
      countsByShape.put(shapeKey, serial);
      serials.put(key, serial);
    }
    return serial;
  }

  /** Blind to case and grouping, so a program that normalises a secret also does its stand-in. */
  private static long fingerprint(String text) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != ' ' && c != '-') {
        hash = (hash ^ Character.toLowerCase(c)) * 0x100000001b3L;
      }
    }
    return hash;
  }

  private static char filler(char c, boolean hex) {
    if (Chars.isDigit(c)) {
      return '1';
    } else if (Chars.isUpper(c)) {
      return hex ? 'A' : 'X';
    } else if (Chars.isLetter(c) || c > '~') {
      return hex ? 'a' : 'x';
    }
    return c == 0 || SEPARATORS.indexOf(c) >= 0 ? c : '!';
  }

  private static boolean isHex(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > '~' || (c != '-' && Character.digit(c, 16) < 0)) {
        return false;
      }
    }
    return text.length() >= SHORTEST_HEX;
  }
}
