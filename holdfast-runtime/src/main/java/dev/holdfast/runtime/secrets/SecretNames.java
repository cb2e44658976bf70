package dev.holdfast.runtime.secrets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Judges the name of a field, parameter, header or variable by its last words. */
final class SecretNames {
  private static final int LONGEST_NAME = 100;
  private static final List<String> SECRET_ENDINGS =
      words(
          "password passwd passphrase passcode secret credential apikey apitoken authtoken"
              + " accesstoken accesskey secretkey privatekey jsessionid");
  private static final List<String> SECRET_WORDS = words("pwd pw authorization cookie jwt");
  private static final List<String> DIGIT_WORDS = words("pin cvv cvc ssn iban otp creditcard");
  private static final List<String> BEFORE_KEY =
      words(
          "api access secret private signing encryption license licence master auth app hmac aes");
  private static final List<String> BEFORE_TOKEN =
      words(
          "api access auth refresh bearer session csrf xsrf jwt oauth secret security reset private");
  private static final List<String> BEFORE_PASS =
      words("db database user smtp mail admin store key");
  private static final List<String> BEFORE_NUMBER = words("card account acct security routing cc");

  /** Words that add nothing at the end of a name, as in passwordHash. */
  private static final List<String> FILLERS =
      words(
          "value hash byte char text string str header confirmation confirm plain plaintext raw"
              + " formatted iso pem");

  private static final List<String> ENCODINGS = words("base64 b64 hex e164");
  private static final List<String> QUALIFIERS =
      words("home work office primary secondary list one two");

  private final List<String> extra = new ArrayList<>();
  private final List<String> exempt = new ArrayList<>();
  private final Map<String, Secrecy> judged = new Recent<>(4096);

  SecretNames(List<String> extraRules, List<String> exemptRules) {
    for (String rule : extraRules) {
      extra.add(spaced(rule));
    }
    for (String rule : exemptRules) {
      exempt.add(spaced(rule));
    }
  }

  Secrecy classify(@Nullable String name) {
    if (name == null || name.length() > LONGEST_NAME) {
      return Secrecy.NONE;
    }
    Secrecy secrecy = judged.get(name);
    if (secrecy == null) {
      secrecy = judge(name);
      judged.put(name, secrecy);
    }
    return secrecy;
  }

  private Secrecy judge(String name) {
    String spaced = spaced(name);
    // PWD is the shell's working folder.
    if (name.equals("PWD") || matchesAny(exempt, spaced)) {
      return Secrecy.NONE;
    } else if (matchesAny(extra, spaced)) {
      return Secrecy.SECRET;
    }
    List<String> words = words(spaced);
    int end = words.size() - 1;
    while (end > 0 && isFiller(words.get(end))) {
      end--;
    }
    boolean isVariable = name.indexOf('_') > 0 || name.indexOf('.') > 0 || name.indexOf('-') > 0;
    String last = stem(words.get(end));
    Secrecy secrecy = judge(end > 0 ? words.get(end - 1) : "", last, isVariable);
    if (secrecy != Secrecy.NONE) {
      return secrecy;
    }
    List<String> stemmed = new ArrayList<>(words.subList(0, end));
    stemmed.add(last);
    // As in phoneHome or mobileList.
    if (end > 0 && QUALIFIERS.contains(last)) {
      stemmed.remove(end);
    }
    return PersonalNames.classify(stemmed);
  }

  private static boolean isFiller(String word) {
    return FILLERS.contains(stem(word)) || stem(word).isEmpty() || ENCODINGS.contains(word);
  }

  private static Secrecy judge(String before, String last, boolean isVariable) {
    for (String ending : SECRET_ENDINGS) {
      if (last.endsWith(ending)) {
        return Secrecy.SECRET;
      }
    }
    switch (last) {
      case "key":
        if (BEFORE_KEY.contains(before)) {
          return Secrecy.SECRET;
        }
        return isVariable || before.equals("account") ? Secrecy.IF_RANDOM : Secrecy.NONE;
      case "token":
        return BEFORE_TOKEN.contains(before) ? Secrecy.SECRET : Secrecy.IF_RANDOM;
      case "pass":
        return BEFORE_PASS.contains(before) ? Secrecy.SECRET : Secrecy.NONE;
      case "number":
      case "num":
      case "no":
        return BEFORE_NUMBER.contains(before) ? Secrecy.IF_DIGITS : Secrecy.NONE;
      case "id":
        return before.equals("session") ? Secrecy.IF_RANDOM : Secrecy.NONE;
      case "card":
        return before.equals("credit") ? Secrecy.IF_DIGITS : Secrecy.NONE;
      case "code":
        return before.equals("pin") || before.equals("security") ? Secrecy.IF_DIGITS : Secrecy.NONE;
      default:
        if (SECRET_WORDS.contains(last)) {
          return Secrecy.SECRET;
        }
        return DIGIT_WORDS.contains(last) ? Secrecy.IF_DIGITS : Secrecy.NONE;
    }
  }

  /** A rule matches a name's last words; a star in it stands for anything. */
  private static boolean matchesAny(List<String> rules, String spacedName) {
    for (String rule : rules) {
      if (matches(rule, spacedName) || matches("* " + rule, spacedName)) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(String glob, String name) {
    int star = glob.indexOf('*');
    if (star < 0 || !name.startsWith(glob.substring(0, star))) {
      return glob.equals(name);
    }
    for (int i = star; i <= name.length(); i++) {
      if (matches(glob.substring(star + 1), name.substring(i))) {
        return true;
      }
    }
    return false;
  }

  /** Both "X-Api-Key" and "xAPIKey" give "x api key". */
  private static String spaced(String name) {
    StringBuilder words = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      char previous = Chars.at(name, i - 1);
      if (Character.isLetterOrDigit(c) || c == '*') {
        boolean afterSeparator = !Character.isLetterOrDigit(previous) && previous != '*';
        boolean hump =
            Chars.isUpper(c)
                && previous != '*'
                && (!Chars.isUpper(previous) || Character.isLowerCase(Chars.at(name, i + 1)));
        words.append(words.length() > 0 && (afterSeparator || hump) ? " " : "");
        words.append(Character.toLowerCase(c));
      }
    }
    return words.toString();
  }

  /** Without a number or a plural s. */
  private static String stem(String word) {
    int end = word.length();
    while (Chars.isDigit(Chars.at(word, end - 1))) {
      end--;
    }
    boolean plural = Chars.at(word, end - 1) == 's' && Chars.at(word, end - 2) != 's';
    return word.substring(0, plural ? end - 1 : end);
  }

  private static List<String> words(String spaced) {
    return Arrays.asList(spaced.split(" "));
  }
}
