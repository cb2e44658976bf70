package dev.holdfast.runtime.secrets;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds secrets that a text itself names: in URLs, JSON, XML, YAML, CSV, headers, options and
 * settings. An instance scans one text.
 */
final class Assignments {
  /** A secret and where it starts. */
  static final class Found {
    final int start;
    final String secret;
    final Secrecy secrecy;

    Found(int start, String secret, Secrecy secrecy) {
      this.start = start;
      this.secret = secret;
      this.secrecy = secrecy;
    }
  }

  private static final String NAME_PARTS = "_.-";
  private static final String ENDS_OF_BARE_VALUE = " \t\r\n&;,\"')]}<";
  private static final String CDATA = "<![CDATA[";

  /** How far a member called value may be from the member that gives its name. */
  private static final int MAX_NAME_DISTANCE = 40;

  private final SecretNames names;
  private final String text;
  private final List<Found> found = new ArrayList<>(0);

  /** The value of the last member called name or key, and the index after it. */
  private Secrecy secrecyOfLastName = Secrecy.NONE;

  private int endOfLastName;

  private Assignments(SecretNames names, String text) {
    this.names = names;
    this.text = text;
  }

  /** The results may overlap. The first claim on a character stands. */
  static List<Found> findIn(String text, Secrecy ofText, SecretNames names) {
    Assignments scan = new Assignments(names, text);
    if (ofText == Secrecy.PHONE) {
      PhoneNumbers.findAll(text, 0, text.length(), scan.found);
    }
    CsvColumns.findIn(text, names, scan.found);
    for (int i = 1; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '=' || c == ':' || c == '>') {
        i = scan.scanAt(i, c);
      } else if (c == '-' && text.startsWith(" --", i - 2)) {
        scan.findOptionValue(i + 1);
      } else if (c == '(') {
        SqlInserts.findAt(text, i, names, scan.found);
      }
    }
    return scan.found;
  }

  /** Returns the last index that needs no further scan. */
  private int scanAt(int index, char c) {
    int countBefore = found.size();
    if (c == '>') {
      findInElement(index);
    } else if (text.startsWith("://", index)) {
      findPasswordInUrl(index + 3);
    } else if (text.startsWith(":thin:", index) || text.startsWith(":oci:", index)) {
      findOraclePassword(index);
    } else {
      findAssigned(index);
    }
    // A nested structure can have other named values between those that were found.
    Found first = found.size() > countBefore ? found.get(countBefore) : null;
    return first == null
            || Chars.until(text.substring(index, first.start), 0, "\n{[") < first.start - index
        ? index
        : first.start + first.secret.length() - 1;
  }

  /** As in {@code --password tiger7}. Without a digit, the next word is more often help text. */
  private void findOptionValue(int nameStart) {
    int nameEnd = Chars.endOfRun(text, nameStart, NAME_PARTS);
    if (Chars.at(text, nameEnd) == ' ' && Chars.isAlphanumeric(Chars.at(text, nameEnd + 1))) {
      int end = Chars.until(text, nameEnd + 1, " \t\r\n\"'");
      if (!Chars.digitsOf(text.substring(nameEnd, end)).isEmpty()) {
        add(names.classify(text.substring(nameStart, nameEnd)), nameEnd + 1, end);
      }
    }
  }

  private void findPasswordInUrl(int authority) {
    String login = text.substring(authority, Chars.until(text, authority, "/ \t\r\n\"'<>"));
    int colon = login.indexOf(':');
    int at = login.lastIndexOf('@');
    // Past a semicolon or question mark come options, as in host:1433;user=a@b.
    if (colon >= 0 && colon < at && Chars.until(login, 0, ";?=") > at) {
      add(Secrecy.SECRET, authority + colon + 1, authority + at);
    }
  }

  /** As in {@code jdbc:oracle:thin:user/password@host}. */
  private void findOraclePassword(int driver) {
    int at = Chars.until(text, driver, "@ \r\n");
    int slash = Chars.until(text, driver, "/");
    if (slash < at && Chars.at(text, at) == '@') {
      add(Secrecy.SECRET, slash + 1, at);
    }
  }

  private void findInElement(int close) {
    int start = Chars.startOfRun(text, close, NAME_PARTS + ":");
    if (Chars.isQuote(text.charAt(close - 1))) {
      start = Chars.startOfRun(text, close, NAME_PARTS + ":/ =\"'");
    }
    if (Chars.at(text, start - 1) != '<' || text.charAt(start) == '/') {
      return;
    }
    String name = text.substring(start, Chars.endOfRun(text, start, NAME_PARTS + ":"));
    Secrecy secrecy = classifyMember(name, start);
    // As in <entry key="password">.
    if (secrecy == Secrecy.NONE && endOfLastName == close - 1) {
      secrecy = secrecyOfLastName;
    }
    if (name.equals("name") || name.equals("key")) {
      noteName(close + 1, Chars.until(text, close + 1, "<"));
    } else if (secrecy != Secrecy.NONE) {
      int from = close + 1;
      while (from < text.length() && text.charAt(from) <= ' ') {
        from++;
      }
      int end = Chars.until(text, from, "<");
      if (text.startsWith(CDATA, from) && text.indexOf("]]>", from) > 0) {
        add(secrecy, from + CDATA.length(), text.indexOf("]]>", from));
      } else if (text.startsWith("</", end) && end > from) {
        add(secrecy, from, Chars.trimEnd(text, from, end));
      } else {
        secrecyOfLastName = secrecy;
        endOfLastName = close;
      }
    }
  }

  private void findAssigned(int sign) {
    int end = sign;
    while (Chars.at(text, end - 1) == ' ') {
      end--;
    }
    boolean quotedName = Chars.isQuote(Chars.at(text, end - 1));
    end -= !quotedName ? 0 : Chars.at(text, end - 2) == '\\' ? 2 : 1;
    int start = Chars.startOfRun(text, end, NAME_PARTS);
    if (start == end) {
      return;
    }
    String name = text.substring(start, end);
    int from = Chars.skipBlanks(text, sign + 1);
    if (name.equals("name") || name.equals("key")) {
      int nameStart = Chars.isQuote(Chars.at(text, from)) ? from + 1 : from;
      noteName(nameStart, Chars.endOfRun(text, nameStart, NAME_PARTS));
    }
    Secrecy secrecy = classifyMember(name, start);
    if (secrecy == Secrecy.NONE) {
      secrecy = classifyLabel(start, end);
    }
    if (secrecy == Secrecy.NONE) {
      return;
    }
    int separatorEnd = skipValuePrefix(sign);
    from = Chars.skipBlanks(text, separatorEnd);
    char first = Chars.at(text, from);
    if (text.startsWith("\"\"\"", from) || text.startsWith("'''", from)) {
      findInTripleQuotes(secrecy, from);
    } else if (first == '['
        && secrecy == Secrecy.BIRTH_DATE
        && Chars.isDigit(Chars.at(text, from + 1))) {
      add(secrecy, from + 1, Chars.until(text, from, "]")); // Jackson's form of a LocalDate.
    } else if (Chars.isQuote(first)) {
      add(secrecy, from + 1, findClosingQuote(text, from));
    } else if (text.startsWith("\\\"", from)) {
      // JSON inside a string.
      add(secrecy, from + 2, Math.max(from + 2, text.indexOf("\\\"", from + 2)));
    } else if (first == '[' || first == '{') {
      NestedValues.findInJson(text, from, secrecy, found);
    } else if ("=:?".indexOf(first) < 0) { // Neither a comparison nor an SQL parameter.
      boolean isBlockScalar = first == '|' || first == '>';
      int column = quotedName && !isBlockScalar ? -1 : findKeyColumn(start - (quotedName ? 1 : 0));
      if (column < 0 || !findInRestOfLine(secrecy, name, column, sign, from)) {
        findBareValue(secrecy, sign, from);
      }
    }
  }

  /** Skips the rest of {@code =>}, or a YAML anchor or tag such as {@code !!binary}. */
  private int skipValuePrefix(int sign) {
    if (text.startsWith("=> ", sign)) {
      return sign + 2;
    }
    boolean isProperty = text.startsWith(": &", sign) || text.startsWith(": !", sign);
    int end = isProperty ? Chars.endOfRun(text, sign + 3, "!_-") : sign;
    return isProperty && Chars.at(text, end) == ' ' ? end : sign + 1;
  }

  /** A multi-line string of TOML or HOCON, or a Java text block. Each line is one value. */
  private void findInTripleQuotes(Secrecy secrecy, int open) {
    int close = text.indexOf(text.substring(open, open + 3), open + 3);
    for (int start = open + 3, end; start < close; start = end + 1) {
      end = Math.min(close, Chars.until(text, start, "\n"));
      int from = Chars.skipBlanks(text, start);
      if (!text.startsWith("-----", from)) {
        add(secrecy, from, Chars.trimEnd(text, from, end));
      }
    }
  }

  private void noteName(int start, int end) {
    secrecyOfLastName = names.classify(text.substring(start, end));
    endOfLastName = end;
  }

  /** As in {@code name: DB_PASSWORD}, followed by {@code value: ...}. */
  private Secrecy classifyMember(String name, int start) {
    return secrecyOfLastName != Secrecy.NONE
            && start - endOfLastName <= MAX_NAME_DISTANCE
            && NestedValues.isContentName(name, secrecyOfLastName)
        ? secrecyOfLastName
        : names.classify(name);
  }

  /** As in {@code Phone number: ...}. */
  private Secrecy classifyLabel(int start, int end) {
    if (Chars.at(text, start - 1) != ' ' || !Chars.isLetter(Chars.at(text, start - 2))) {
      return Secrecy.NONE;
    }
    Secrecy secrecy = names.classify(text.substring(Chars.startOfRun(text, start - 1, "'"), end));
    return secrecy.isPersonal() ? secrecy : Secrecy.NONE;
  }

  /** Returns false if the line has more than this one value. */
  private boolean findInRestOfLine(Secrecy secrecy, String name, int column, int sign, int from) {
    int lineEnd = Chars.until(text, from, "\r\n");
    String rest = text.substring(from, Chars.trimEnd(text, from, lineEnd));
    boolean isColon = text.charAt(sign) == ':';
    // "Password: too short" is prose, and so is any text of one line.
    boolean isKey =
        (!Chars.isUpper(name.charAt(0)) || !Character.isLowerCase(Chars.at(name, 1)))
            && text.indexOf('\n') >= 0;
    if (isColon && (NestedValues.isBlockScalarHeader(rest) || (isKey && rest.isEmpty()))) {
      NestedValues.findInYaml(text, lineEnd, column, !rest.isEmpty(), secrecy, found);
      return true;
    }
    boolean isHeader =
        name.regionMatches(true, name.length() - 6, "cookie", 0, 6) || hasScheme(rest);
    boolean isOneWord = Chars.until(rest, 0, " &;,") == rest.length();
    boolean isSetting =
        (isKey || secrecy.isPersonal())
            && Chars.until(rest, 0, "=;(") == rest.length()
            && !rest.contains(": ");
    if (!isHeader && !isOneWord && !isSetting) {
      return false;
    }
    int comment = isHeader ? -1 : rest.indexOf(" # ");
    int countBefore = found.size();
    add(
        isKey ? secrecy : requireAddressForm(secrecy),
        from,
        Chars.trimEnd(text, from, from + (comment < 0 ? rest.length() : comment)));
    return isHeader || isOneWord || found.size() > countBefore;
  }

  private void findBareValue(Secrecy secrecy, int sign, int from) {
    int to = Chars.until(text, from, ENDS_OF_BARE_VALUE);
    if (secrecy == Secrecy.PHONE) {
      add(secrecy, from, PhoneNumbers.findEnd(text, from));
    } else if (secrecy == Secrecy.BIRTH_DATE) {
      BirthDate date = BirthDate.parse(text.substring(from, Math.min(text.length(), from + 20)));
      add(secrecy, from, date == null ? from : from + date.getEnd());
    } else if (secrecy == Secrecy.STREET || secrecy == Secrecy.ADDRESS) {
      to = Chars.until(text, from, "\t\r\n&;,\")]}<=:");
      if (Chars.at(text, to) == '=' || Chars.at(text, to) == ':') {
        to = Math.max(from, Chars.startOfRun(text, to, NAME_PARTS));
      }
      add(
          Chars.isUpper(Chars.at(text, from)) && text.charAt(sign) == '='
              ? secrecy
              : Secrecy.ADDRESS,
          from,
          Chars.trimEnd(text, from, to));
    } else {
      // After a colon, a bare word is more often prose, as in "Bad password: too short".
      boolean isProse =
          text.charAt(sign) == ':' && Chars.digitsOf(text.substring(from, to)).isEmpty();
      if (!isProse && !hasScheme(text.substring(from, Math.min(to + 1, text.length())))) {
        add(secrecy, from, to);
      }
    }
  }

  /** In prose, "Street: must not be blank" holds no address. */
  private static Secrecy requireAddressForm(Secrecy secrecy) {
    return secrecy == Secrecy.STREET ? Secrecy.ADDRESS : secrecy;
  }

  private static boolean hasScheme(String value) {
    return value.startsWith("Bearer ") || value.startsWith("Basic ") || value.startsWith("Token ");
  }

  /** The column of a name that starts its line or a YAML list item; otherwise -1. */
  private int findKeyColumn(int start) {
    int before = start - 1;
    while (" \t-".indexOf(Chars.at(text, before)) >= 0) {
      before--;
    }
    return before < 0 || text.charAt(before) == '\n' ? start - before - 1 : -1;
  }

  static int findClosingQuote(String text, int open) {
    int end = open + 1;
    while (end < text.length()
        && text.charAt(end) != text.charAt(open)
        && text.charAt(end) != '\n') {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    return Math.min(end, text.length());
  }

  private void add(Secrecy secrecy, int from, int to) {
    addIfCovered(secrecy, text, from, to, found);
  }

  static void addIfCovered(Secrecy secrecy, String text, int from, int to, List<Found> found) {
    if (secrecy != Secrecy.NONE && secrecy.covers(text.substring(from, to))) {
      found.add(new Found(from, text.substring(from, to), secrecy));
    } else if (secrecy == Secrecy.PHONE) {
      PhoneNumbers.findAll(text, from, to, found);
    }
  }
}
