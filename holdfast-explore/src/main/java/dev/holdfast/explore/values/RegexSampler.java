package dev.holdfast.explore.values;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Makes up a text that is likely to match a regular expression. A wrong guess does no harm. */
public final class RegexSampler {
  private static final String CANDIDATES =
      "abcdefxyzABCFXZ0123456789 \t\n_-+.,:;/\\@#$%&*=!?'\"()[]{}<>|^~`";
  private static final Pattern GROUP_PREFIX = Pattern.compile("\\?(<\\w+>|<?[=!]|[a-zA-Z-]*:?>?)");
  private static final Pattern QUANTIFIER =
      Pattern.compile("([*+?]|\\{(\\d{1,3})(,(\\d{0,3}))?\\})[?+]?");
  private static final Pattern SET =
      Pattern.compile(
          "\\[\\^?(\\\\.|\\[[^\\]]*\\]|[^\\]])+?\\]|\\\\[pP]\\{\\w+\\}|\\\\u\\w{4}|\\\\x\\w{2}|\\\\.|\\.");

  /** By the text of a character set, some of its members. */
  private final Map<String, String> members = new HashMap<>();

  private final Dice dice;
  private String regex = "";
  private int at;

  public RegexSampler(Dice dice) {
    this.dice = dice;
  }

  public String sample(String expression) {
    regex = expression;
    at = 0;
    return alternatives();
  }

  private String alternatives() {
    List<String> choices = new ArrayList<>();
    do {
      StringBuilder sequence = new StringBuilder();
      while (at < regex.length() && regex.charAt(at) != '|' && regex.charAt(at) != ')') {
        String atom = atom();
        for (int times = times(); times > 0 && sequence.length() < Texts.LONGEST; times--) {
          sequence.append(atom);
        }
      }
      choices.add(sequence.toString());
    } while (at < regex.length() && regex.charAt(at++) == '|');
    return dice.pick(choices);
  }

  private String atom() {
    Matcher set = take(SET);
    if (set != null) {
      String choices = members.computeIfAbsent(set.group(), RegexSampler::membersOf);
      return choices.isEmpty() ? "" : String.valueOf(dice.pick(choices));
    }
    char next = regex.charAt(at++);
    if (next != '(') {
      return next == '^' || next == '$' ? "" : String.valueOf(next);
    }
    Matcher prefix = take(GROUP_PREFIX);
    String content = alternatives();
    return prefix != null && prefix.group().matches(".*[=!]") ? "" : content;
  }

  private int times() {
    Matcher quantifier = take(QUANTIFIER);
    if (quantifier == null) {
      return 1;
    } else if (quantifier.group(2) == null) {
      char sign = quantifier.group().charAt(0);
      return dice.between(sign == '+' ? 1 : 0, sign == '?' ? 1 : 2);
    }
    int least = Integer.parseInt(quantifier.group(2));
    String most = quantifier.group(4);
    return most == null
        ? least
        : dice.between(least, most.isEmpty() ? least + 1 : Integer.parseInt(most));
  }

  private @Nullable Matcher take(Pattern pattern) {
    Matcher matcher = pattern.matcher(regex).region(at, regex.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  private static String membersOf(String set) {
    StringBuilder found = new StringBuilder();
    try {
      Pattern pattern = Pattern.compile(set);
      CANDIDATES
          .chars()
          .filter(c -> pattern.matcher(String.valueOf((char) c)).matches())
          .forEach(found::appendCodePoint);
    } catch (PatternSyntaxException notAWholeSet) {
      return "";
    }
    return found.toString();
  }
}
