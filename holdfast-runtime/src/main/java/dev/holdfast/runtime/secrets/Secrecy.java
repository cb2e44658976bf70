package dev.holdfast.runtime.secrets;

/** What a name says about the values that go by it, from least to most. */
enum Secrecy {
  NONE,
  /** Such as {@code token}, which a parser has too: secret if the value looks generated. */
  IF_RANDOM,
  /** Such as {@code address}, which a host has too: secret if the value looks like a postal one. */
  ADDRESS,
  STREET,
  PHONE,
  BIRTH_DATE,
  DOCUMENT,
  /** Such as {@code pin}: secret if the value, a number or a text, has three digits or more. */
  IF_DIGITS,
  SECRET;

  private static final int SHORTEST_RANDOM = 12;
  private static final int MAX_HEX_LITERAL_LENGTH = 19;

  boolean covers(String value) {
    if (this == NONE || isPlaceholder(value)) {
      return false;
    } else if (isPersonal()) {
      return coversPersonal(value);
    }
    int digits = 0;
    int letters = 0;
    boolean tokenLike = true;
    for (int i = 0; i < value.length() && this != SECRET; i++) {
      char c = value.charAt(i);
      digits += Chars.isDigit(c) ? 1 : 0;
      letters += Chars.isLetter(c) ? 1 : 0;
      tokenLike &= Chars.isTokenPart(c);
    }
    if (this == IF_RANDOM) {
      boolean isHexLiteral = value.startsWith("0x") && value.length() <= MAX_HEX_LITERAL_LENGTH;
      return tokenLike
          && !isHexLiteral
          && value.length() >= SHORTEST_RANDOM
          && digits >= 2
          && letters >= 4;
    }
    return this == SECRET || digits >= 3;
  }

  boolean isPersonal() {
    return compareTo(ADDRESS) >= 0 && compareTo(DOCUMENT) <= 0;
  }

  private boolean coversPersonal(String value) {
    if (this == ADDRESS) {
      return StreetAddresses.isPostalAddress(value);
    } else if (this == STREET) {
      return StreetAddresses.isStreet(value);
    } else if (this == PHONE) {
      return PhoneNumbers.isPhoneNumber(value);
    }
    return this == DOCUMENT
        ? DocumentNumbers.isDocumentNumber(value)
        : BirthDate.parse(value) != null;
  }

  private static boolean isPlaceholder(String value) {
    return value.isEmpty()
        || ((value.startsWith("${") || value.startsWith("#{") || value.startsWith("{"))
            && value.endsWith("}")
            && value.indexOf(':') < 0)
        || value.equals("%s")
        || value.equals("null")
        || value.equals("true")
        || value.equals("false");
  }
}
