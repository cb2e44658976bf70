package dev.holdfast.walk.values;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import dev.holdfast.walk.model.Field;
import dev.holdfast.worker.walk.Dice;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Values made from a field's own description: those it should take, and those it should not. */
final class FieldValues {
  /** Everyday values, by words in a field's type, name or label. The first match counts. */
  private static final List<List<String>> BY_PURPOSE =
      List.of(
          List.of("e-?mail", "ada@example.com", "grace.hopper+walk@example.org"),
          List.of("password|passwd|pwd", "Walk-walk-42"),
          List.of("\\burl|website|homepage", "https://example.com/", "http://example.org/a?b=c"),
          List.of("\\btel|phone|mobile", "2025550123", "+12025550123", "202-555-0123"),
          List.of("zip|post.?code|postal", "12345", "90210", "SW1A 1AA"),
          List.of("cv[vc]|csc|\\bpin\\b", "123", "1234"),
          List.of("expir|cc-exp", "12/39", "01/2040"),
          List.of("card.?n|cc-number|credit", "4111111111111111"),
          List.of("date|birth|dob\\b", "2020-02-29", "02/03/2020", "2040-12-31"),
          List.of("amount|price|cost|total|decimal", "5", "12.50", "100", "2500"),
          List.of("qty|quantity|count\\b|\\bage\\b|number|numeric", "1", "2", "3", "10", "42"),
          List.of("address|street", "12 High Street"),
          List.of("user|login", "ada", "grace"),
          List.of("name", "Ada", "Grace Hopper", "Lovelace"));

  private static final List<String> WORDS =
      List.of(
          "apple", "a", "Buy milk", "Test", "hello world", "e", "7", "42", "Zebra crossing ahead");

  private static final List<String> AWKWARD =
      List.of(
          "",
          "",
          " ",
          "0",
          "-1",
          "1.5",
          "999999999999",
          "null",
          "O'Brien \"Bob\"",
          "<b>&amp;</b>",
          "100%",
          "a\\b/c",
          "(*[",
          "\u00e9\u00df\u4e2d\ud83d\ude00",
          " padded ",
          "constructor",
          "a,b;c",
          "{\"a\": [1]}",
          "x".repeat(300));

  private static final Map<String, List<String>> PICKED =
      Map.of(
          "date", List.of("2020-02-29", "1970-01-01", "1999-12-31", "2040-06-15", "2040-06-16"),
          "time", List.of("00:00", "09:30", "12:00", "23:59"),
          "datetime-local", List.of("2020-02-29T00:00", "2040-06-15T23:59"),
          "month", List.of("2020-02", "2040-12"),
          "week", List.of("2020-W53", "2040-W01"),
          "color", List.of("#000000", "#ffffff", "#c2185b"));

  private static final RgxGenProperties SHORT_REPEATS = new RgxGenProperties();

  static {
    RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(SHORT_REPEATS, 6);
  }

  private final Dice dice;

  FieldValues(Dice dice) {
    this.dice = dice;
  }

  static boolean isNumeric(Field field) {
    return field.type().equals("number") || field.type().equals("range");
  }

  /** Whether the browser offers a picker in place of typing. */
  static boolean isPicked(Field field) {
    return PICKED.containsKey(field.type());
  }

  String valid(Field field) {
    if (isNumeric(field)) {
      return number(field);
    }
    if (isPicked(field)) {
      List<String> choices = new ArrayList<>(PICKED.getOrDefault(field.type(), List.of()));
      Stream.of("min", "max")
          .map(field::limit)
          .filter(limit -> !limit.isEmpty())
          .forEach(choices::add);
      List<String> within = choices.stream().filter(choice -> fits(field, choice)).toList();
      return dice.any(within.isEmpty() ? choices : within);
    }
    String everyday = everyday(field);
    if (!field.limit("pattern").isEmpty() && !(fits(field, everyday) && dice.chance(0.5))) {
      return matching(field.limit("pattern")).orElse(everyday);
    }
    int least = (int) Math.min(limit(field, "minlength", 0), 2000);
    String padded = everyday + "x".repeat(Math.max(0, least - everyday.length()));
    return padded.substring(
        0,
        (int) Math.max(0, Math.min(padded.length(), limit(field, "maxlength", padded.length()))));
  }

  /** A value at or past the edge of what the field asks for. */
  String awkward(Field field) {
    if (isNumeric(field)) {
      double step = limit(field, "step", 1);
      return dice.any(
          "",
          "0",
          "-1",
          "0.5",
          "1000000",
          plain(limit(field, "min", 0) - step),
          plain(limit(field, "max", 999) + step));
    }
    if (isPicked(field)) {
      return dice.chance(0.3) ? "" : dice.any(PICKED.getOrDefault(field.type(), WORDS));
    }
    if (field.type().equals("textarea") && dice.chance(0.2)) {
      return "first line\n\nthird line";
    }
    return dice.chance(0.15)
        ? "x".repeat((int) Math.max(0, Math.min(limit(field, "maxlength", 70), 5000)))
        : dice.any(AWKWARD);
  }

  /** A string that a regular expression matches, if it is one that the generator knows. */
  Optional<String> matching(String pattern) {
    try {
      return Optional.of(RgxGen.parse(SHORT_REPEATS, pattern).generate(dice.random()))
          // No key types a control character.
          .filter(text -> text.length() < 200 && text.chars().noneMatch(Character::isISOControl));
    } catch (RuntimeException unsupported) {
      return Optional.empty();
    }
  }

  /** Whether the browser would accept a value, as far as can be told from here. */
  static boolean fits(Field field, String value) {
    if (isNumeric(field)) {
      return value.matches("-?\\d{1,15}(\\.\\d+)?")
          && Double.parseDouble(value) >= limit(field, "min", Double.NEGATIVE_INFINITY)
          && Double.parseDouble(value) <= limit(field, "max", Double.POSITIVE_INFINITY);
    }
    if (isPicked(field)) {
      return value.compareTo(field.limit("min")) >= 0
          && (field.limit("max").isEmpty() || value.compareTo(field.limit("max")) <= 0);
    }
    if ((field.type().equals("email") && !value.matches("[^@ ]+@[^@ ]+"))
        || (field.type().equals("url") && !value.contains(":/"))) {
      return false;
    }
    try {
      return value.length() >= limit(field, "minlength", 0)
          && value.length() <= limit(field, "maxlength", Double.POSITIVE_INFINITY)
          && (field.limit("pattern").isEmpty() || value.matches(field.limit("pattern")));
    } catch (PatternSyntaxException onlyForJavaScript) {
      return true;
    }
  }

  private String everyday(Field field) {
    String example =
        field.limit("placeholder").replaceFirst("(?i)^(e\\.g\\.|for example)[:,]? *", "");
    if (example.matches(".*[\\d@].*") && dice.chance(0.4)) {
      return example;
    }
    for (String words : List.of(field.type(), field.purpose())) {
      for (List<String> row : BY_PURPOSE) {
        if (Pattern.compile(row.get(0), Pattern.CASE_INSENSITIVE).matcher(words).find()) {
          return dice.any(row.subList(1, row.size()));
        }
      }
    }
    return dice.any(WORDS);
  }

  private String number(Field field) {
    double step = limit(field, "step", 1) > 0 ? limit(field, "step", 1) : 1;
    double least = limit(field, "min", Math.min(0, limit(field, "max", 0)));
    double most = limit(field, "max", field.type().equals("range") ? 100 : least + 100 * step);
    int places = (int) Math.max(0, Math.min((most - least) / step, 1e9));
    int place =
        switch (dice.between(0, 5)) {
          case 0 -> 0;
          case 1 -> places;
          case 2, 3 -> dice.between(0, Math.min(places, 10));
          default -> dice.between(0, places);
        };
    return plain(least + place * step);
  }

  static String plain(double number) {
    return BigDecimal.valueOf(number)
        .round(java.math.MathContext.DECIMAL64)
        .setScale(8, java.math.RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  private static double limit(Field field, String name, double otherwise) {
    return field.limit(name).matches("-?\\d{0,15}\\.?\\d{1,15}")
        ? Double.parseDouble(field.limit(name))
        : otherwise;
  }
}
