package dev.holdfast.runtime.secrets;

import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** Finds the secrets that their form gives away, in one pass over a text. */
final class Shapes {
  private static final String[] TOKEN_PREFIXES = {
    "AKIA",
    "ASIA",
    "AIza",
    "ghp_",
    "gho_",
    "ghs_",
    "ghu_",
    "github_pat_",
    "glpat-",
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "whsec_",
    "sk-",
    "xoxb-",
    "xoxp-",
    "npm_"
  };
  private static final int SHORTEST_TOKEN = 16;
  private static final String CLAIMS_START = "{\"sub\":\"";
  private static final String CLAIMS_END = "\"}";

  private final StandIns standIns;
  private final Accounts accounts;

  Shapes(StandIns standIns) {
    this.standIns = standIns;
    this.accounts = new Accounts(standIns);
  }

  void replaceIn(Edit edit) {
    String text = edit.text;
    boolean inWord = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean alphanumeric = Chars.isAlphanumeric(c);
      if (alphanumeric && !inWord) {
        word(edit, i, c);
      } else if (c == '@' || (c == '%' && text.startsWith("%40", i))) {
        email(edit, i, i + (c == '@' ? 1 : 3));
      }
      inWord = alphanumeric;
    }
  }

  private void word(Edit edit, int start, char first) {
    String text = edit.text;
    if (Chars.isDigit(first)) {
      accounts.number(edit, start);
    } else if (text.startsWith("eyJ", start)) {
      jwt(edit, start);
    } else if (text.startsWith("Bearer ", start)) {
      bearer(edit, start, start + 7);
    } else if (text.startsWith("Basic ", start)) {
      basic(edit, start, start + 6);
    } else if (text.startsWith("PRIVATE KEY-----", start)) {
      privateKey(edit, start);
    } else if (!prefixedToken(edit, start, first) && Chars.isUpper(first)) {
      accounts.iban(edit, start);
    }
  }

  private void email(Edit edit, int at, int domainStart) {
    String text = edit.text;
    int start = at;
    while (isLocalPart(Chars.at(text, start - 1))) {
      start--;
    }
    int end = Chars.endOfRun(text, domainStart, ".-");
    while (end > domainStart && !Chars.isAlphanumeric(text.charAt(end - 1))) {
      end--;
    }
    int dot = domainStart + text.substring(domainStart, end).lastIndexOf('.');
    boolean isAddress = start < at && dot > domainStart && end - dot > 2;
    for (int i = dot + 1; isAddress && i < end; i++) {
      isAddress = Chars.isLetter(text.charAt(i));
    }
    // In scheme://user:password@host, the host is no secret.
    int authority = Chars.startOfRun(text, start, ":!%$");
    if (isAddress && !text.startsWith("//", authority - 2)) {
      edit.replace(
          start,
          standIns.of(text.substring(start, at))
              + text.substring(at, domainStart)
              + standIns.of(text.substring(domainStart, dot))
              + text.substring(dot, end));
    }
  }

  private static boolean isLocalPart(char c) {
    return Character.isLetterOrDigit(c) || "._+-".indexOf(c) >= 0;
  }

  private boolean prefixedToken(Edit edit, int start, char first) {
    for (String prefix : TOKEN_PREFIXES) {
      if (prefix.charAt(0) == first && edit.text.startsWith(prefix, start)) {
        int from = start + prefix.length();
        // Amazon's prefixes also start ordinary words, as in ASIA_PACIFIC.
        boolean isAmazon = prefix.endsWith("IA");
        String body =
            edit.text.substring(from, Chars.endOfRun(edit.text, from, isAmazon ? "" : "_-"));
        if (isAmazon ? body.length() == SHORTEST_TOKEN : isGenerated(body)) {
          edit.replace(start, prefix + standIns.of(body));
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isGenerated(String body) {
    return body.length() >= SHORTEST_TOKEN
        && (Secrecy.IF_RANDOM.covers(body) || Chars.endOfRun(body, 0, "") == body.length());
  }

  /** The header stays and the claims become one made-up subject, so the token still parses. */
  private void jwt(Edit edit, int start) {
    String text = edit.text;
    int headerEnd = Chars.endOfRun(text, start, "_-");
    if (!text.startsWith(".eyJ", headerEnd)) {
      return;
    }
    int claimsEnd = Chars.endOfRun(text, headerEnd + 1, "_-");
    int end =
        Chars.at(text, claimsEnd) == '.' ? Chars.endOfRun(text, claimsEnd + 1, "_-") : claimsEnd;
    edit.replace(
        start,
        text.substring(start, headerEnd + 1)
            + claims(text.substring(headerEnd + 1, claimsEnd))
            + standIns.of(text.substring(claimsEnd, end)));
  }

  private String claims(String encoded) {
    String json = encoded.length() % 4 == 1 ? "" : latin1(Base64.getUrlDecoder().decode(encoded));
    int room = json.length() - CLAIMS_START.length() - CLAIMS_END.length();
    if (room < 1) {
      return standIns.of(encoded);
    }
    char[] subject =
        json.substring(CLAIMS_START.length(), CLAIMS_START.length() + room).toCharArray();
    for (int i = 0; i < subject.length; i++) {
      if (subject[i] < 'a' || subject[i] > 'z') {
        subject[i] = (char) ('a' + subject[i] % 26);
      }
    }
    String madeUp = CLAIMS_START + standIns.of(new String(subject)) + CLAIMS_END;
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(madeUp.getBytes(StandardCharsets.ISO_8859_1));
  }

  private void bearer(Edit edit, int start, int from) {
    String token = edit.text.substring(from, Chars.endOfRun(edit.text, from, "-_.+/=~"));
    boolean isWord = true;
    for (int i = 0; i < token.length(); i++) {
      isWord &= Chars.isLetter(token.charAt(i)) || token.charAt(i) == '.';
    }
    if (!isWord || token.length() >= SHORTEST_TOKEN) {
      edit.replace(start, "Bearer " + standInFor(token));
    }
  }

  private void basic(Edit edit, int start, int from) {
    String encoded = edit.text.substring(from, Chars.endOfRun(edit.text, from, "+/="));
    String login;
    try {
      login = encoded.length() % 4 == 0 ? latin1(Base64.getDecoder().decode(encoded)) : "";
    } catch (IllegalArgumentException notBase64) {
      return;
    }
    int colon = login.indexOf(':');
    if (colon > 0 && Chars.endOfRun(login, 0, "._-@+\\") == colon) {
      Edit user = new Edit(login.substring(0, colon + 1));
      replaceIn(user);
      byte[] masked =
          (user.result() + standInFor(login.substring(colon + 1)))
              .getBytes(StandardCharsets.ISO_8859_1);
      edit.replace(start, "Basic " + Base64.getEncoder().encodeToString(masked));
    }
  }

  private void privateKey(Edit edit, int label) {
    String text = edit.text;
    int begin = Chars.startOfRun(text, label, " ");
    if (!text.startsWith("-----BEGIN", begin - 5)) {
      return;
    }
    int from = label + "PRIVATE KEY-----".length();
    int to = text.indexOf("-----END", from);
    to = to < 0 ? text.length() : to;
    // Inside JSON, the lines of a key are divided by escapes, which must survive.
    char[] body = standIns.of(text.substring(from, to).replace("\\n", "\r\r")).toCharArray();
    for (int i = 0; i < body.length; i++) {
      body[i] = body[i] == '\r' ? text.charAt(from + i) : body[i];
    }
    int end = Chars.endOfRun(text, to, "- ");
    end = Chars.skipBlanks(text, end) + 1 == text.length() ? text.length() : end;
    edit.replace(
        begin - 5, text.substring(begin - 5, from) + new String(body) + text.substring(to, end));
  }

  /** The stand-in for what is known to be one secret: by its shape if it has one. */
  String standInFor(String secret) {
    Edit edit = new Edit(secret);
    replaceIn(edit);
    return edit.isClaimedWhole() ? edit.result() : standIns.of(secret);
  }

  private static String latin1(byte[] bytes) {
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }
}
