package dev.holdfast.walk.values;

import dev.holdfast.walk.browser.Key;
import dev.holdfast.walk.model.Field;
import dev.holdfast.worker.walk.Dice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides what to type and which keys to press. */
public final class Values {
  private static final int MOST_REMEMBERED = 8;
  private static final List<String> USUAL_KEYS =
      List.of(
          "Enter",
          "Escape",
          "ArrowDown",
          "ArrowUp",
          "ArrowLeft",
          "ArrowRight",
          "Tab",
          "Delete",
          "Backspace",
          "Space");
  private static final Pattern SHOWN_CODE =
      Pattern.compile(
          "\\b(?=\\w*[A-Z]\\w*[A-Z\\d])[A-Z\\d][\\w-]{2,}\\b|\\b\\d{3,8}\\b|(?<=[\"\u201c])[^\"\u201d\\n]{2,30}(?=[\"\u201d])");

  private static final Pattern WORD = Pattern.compile("\\p{L}{3,}");
  private static final Pattern ASKS_FOR_CODE =
      Pattern.compile("(?i)\\bcode|otp|token|captcha|verif|to confirm");
  private static final Pattern ASKS_AGAIN = Pattern.compile("(?i)confirm|repeat|again|retype");

  private final Dice dice;
  private final Clues clues;
  private final FieldValues fieldValues;
  private final Supplier<String> pageText;
  private final Map<String, List<String>> fruitful = new HashMap<>();
  private final Map<String, List<String>> accepted = new HashMap<>();

  private final List<String> recent = new ArrayList<>();

  public Values(Dice dice, Clues clues, Supplier<String> pageText) {
    this.dice = dice;
    this.clues = clues;
    this.pageText = pageText;
    fieldValues = new FieldValues(dice);
  }

  /** Remembers a value that was in a field when something new happened. */
  public void noteFruitful(String shape, String value) {
    remember(fruitful.computeIfAbsent(shape, key -> new ArrayList<>()), value);
  }

  /** Remembers a value with which a form went through. */
  public void noteAccepted(String shape, String value) {
    remember(accepted.computeIfAbsent(shape, key -> new ArrayList<>()), value);
  }

  public boolean wasAccepted(String shape, String value) {
    return accepted.getOrDefault(shape, List.of()).contains(value);
  }

  /** From 0 up: how much code that has not been reached seems to wait for a value. */
  public double demandFor(String value) {
    return clues.demands.of(value);
  }

  /** A value that is meant to get past the form's checks. */
  public String acceptable(String shape, Field field) {
    if (!field.suggestions().isEmpty() && dice.chance(0.85)) {
      return dice.any(field.suggestions());
    }
    List<String> passed = accepted.getOrDefault(shape, List.of());
    List<String> known = passed.isEmpty() ? fruitful.getOrDefault(shape, List.of()) : passed;
    Optional<String> value = Optional.empty();
    if (FieldValues.isNumeric(field) && dice.chance(0.6)) {
      value = demandedNumber(field);
    } else if (ASKS_FOR_CODE.matcher(field.purpose()).find() && dice.chance(0.5)) {
      value = shownOnPage(SHOWN_CODE, field);
    } else if (!recent.isEmpty()
        && ASKS_AGAIN.matcher(field.purpose()).find()
        && dice.chance(0.8)) {
      value = Optional.of(recent.get(recent.size() - 1));
    }
    if (value.isEmpty() && !known.isEmpty() && dice.chance(passed.isEmpty() ? 0.3 : 0.65)) {
      value = Optional.of(dice.chance(0.5) ? known.get(known.size() - 1) : dice.any(known));
    } else if (value.isEmpty() && dice.chance(0.8)) {
      Predicate<Literal> isRule =
          literal -> literal.type() == Literal.Type.PATTERN && literal.text().startsWith("^");
      value =
          fromCode(
              clues
                  .meantFor(shape, isRule)
                  .or(
                      () ->
                          dice.chance(0.2)
                              ? clues.meantFor(
                                  shape, literal -> literal.compared() && suits(literal, field))
                              : Optional.empty()),
              field);
    }
    return remember(
        recent,
        value
            .filter(text -> FieldValues.fits(field, text))
            .orElseGet(() -> fieldValues.valid(field)));
  }

  /**
   * A number may be tested long after it was typed, by code that never reads the field. Small
   * numbers are in every script, and say least.
   */
  private Optional<String> demandedNumber(Field field) {
    return fromCode(
        dice.weighted(
            clues.demands.numbers(),
            number ->
                FieldValues.fits(field, number.text())
                    ? demandFor(number.text()) * number.text().length() * number.text().length()
                    : 0),
        field);
  }

  /** A value that once led to new code, and so may lead further in another state. */
  public Optional<String> proven(String shape) {
    List<String> known = fruitful.getOrDefault(shape, List.of());
    // The first value runs new code whatever it is.
    return known.size() < 2
        ? Optional.empty()
        : Optional.of(dice.chance(0.8) ? known.get(known.size() - 1) : dice.any(known));
  }

  /** Any value worth trying, be it valid or not. */
  public String probing(String shape, Field field) {
    String value = anything(shape, field);
    // The browser keeps a value that breaks the field's rules from a form's code.
    return FieldValues.fits(field, value) || dice.chance(0.25) ? value : acceptable(shape, field);
  }

  private String anything(String shape, Field field) {
    if (!field.suggestions().isEmpty() && dice.chance(0.6)) {
      return dice.any(field.suggestions());
    }
    if (ASKS_FOR_CODE.matcher(field.purpose()).find() && dice.chance(0.3)) {
      return acceptable(shape, field);
    }
    Predicate<Literal> isUntried =
        literal -> literal.compared() && suits(literal, field) && !clues.wasTried(shape, literal);
    Optional<String> untried =
        dice.chance(0.75) ? fromCode(clues.near(shape, isUntried), field) : Optional.empty();
    if (untried.isPresent()) {
      return untried.get();
    }
    Optional<String> demanded =
        dice.chance(0.4)
            ? fromCode(
                clues.near(
                    shape, literal -> suits(literal, field) && demandFor(literal.text()) >= 1),
                field)
            : Optional.empty();
    if (demanded.isPresent()) {
      return demanded.get();
    }

    int roll = dice.between(1, 100);
    Optional<String> value = Optional.empty();
    if (roll <= 25) {
      value = Optional.of(fieldValues.awkward(field));
    } else if (roll <= 58) {
      value = fromCode(clues.near(shape, literal -> suits(literal, field)), field);
    } else if (roll <= 64) {
      value = fromCode(clues.anywhere(shape, literal -> suits(literal, field)), field);
    } else if (roll <= 72 && !FieldValues.isPicked(field)) {
      value = shownOnPage(dice.chance(0.7) ? SHOWN_CODE : WORD, field);
    } else if (roll <= 80 && !recent.isEmpty() && !FieldValues.isPicked(field)) {
      value = Optional.of(dice.any(recent));
    }
    return value.map(text -> remember(recent, text)).orElseGet(() -> acceptable(shape, field));
  }

  /** A key with any modifiers, for an element's shape or, given none, for the page. */
  public String key(String shape) {
    Predicate<Literal> isKey = literal -> literal.compared() && keyOf(literal).isPresent();
    Optional<Literal> clue = dice.chance(0.85) ? clues.nearKeys(shape, isKey) : Optional.empty();
    if (clue.isEmpty() && dice.chance(0.2)) {
      clue = clues.anywhere(shape, isKey.and(literal -> literal.text().length() > 1));
    }
    String key =
        clue.flatMap(Values::keyOf)
            .orElseGet(() -> dice.chance(0.3) ? dice.any("Enter", "Escape") : dice.any(USUAL_KEYS));
    String held =
        clue.filter(literal -> dice.chance(0.85))
            .map(literal -> clues.modifiersBeside(shape, literal))
            .orElseGet(() -> modifiers(shape, key.length() == 1 ? 0.7 : 0.4));
    return held.isEmpty() ? key : held + "+" + key;
  }

  /** Now and then, modifiers that the code behind an element asks about; otherwise empty. */
  public String modifiers(String shape, double probability) {
    List<String> asked = dice.chance(probability) ? clues.modifiersNear(shape) : List.of();
    if (asked.isEmpty()) {
      return "";
    }
    String first = dice.any(asked);
    String second = dice.chance(0.25) ? dice.any(asked) : first;
    return first.equals(second) ? first : first + "+" + second;
  }

  /** Spells out the key codes in a hint, such as "Control+code:13". */
  public static String spelled(String chord) {
    return Pattern.compile("code:(\\d{1,4})")
        .matcher(chord)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(
                    Key.withKeyCode(Integer.parseInt(code.group(1)))
                        .map(Values::nameOf)
                        .orElse("Enter")));
  }

  private static Optional<String> keyOf(Literal literal) {
    String text = literal.text();
    Optional<Key> key =
        switch (literal.type()) {
          case STRING -> Key.named(text);
          case NUMBER ->
              text.matches("\\d{1,3}") ? Key.withKeyCode(Integer.parseInt(text)) : Optional.empty();
          case PATTERN -> Optional.empty();
        };
    return key.map(Values::nameOf);
  }

  private static String nameOf(Key key) {
    return key.name().isBlank() ? key.code() : key.name();
  }

  private static boolean suits(Literal literal, Field field) {
    if (FieldValues.isPicked(field)) {
      return literal.type() == Literal.Type.STRING && literal.text().matches("[\\d#][\\w:-]{4,}");
    }
    if (literal.type() == Literal.Type.STRING
        && (literal.text().length() > 1
            ? Key.named(literal.text()).isPresent()
            : literal.text().matches("[A-Za-z]"))) {
      return false;
    }
    boolean isNumber = literal.type() == Literal.Type.NUMBER;
    return FieldValues.isNumeric(field) ? isNumber : !isNumber || literal.compared();
  }

  private Optional<String> fromCode(Optional<Literal> clue, Field field) {
    return clue.flatMap(
        literal ->
            switch (literal.type()) {
              case PATTERN -> fieldValues.matching(literal.text());
              case NUMBER -> Optional.of(around(Double.parseDouble(literal.text()), field));
              case STRING ->
                  Optional.of(dice.chance(0.88) ? literal.text() : joined(literal.text(), field));
            });
  }

  /** The code may look for a constant inside the text, and the field may ask for more. */
  private String joined(String constant, Field field) {
    String valid = fieldValues.valid(field);
    int at = valid.indexOf('@');
    if (at > 0) {
      return constant.contains("@")
          ? valid.substring(0, at) + constant.substring(constant.indexOf('@'))
          : dice.chance(0.5) ? constant + valid.substring(at) : valid + constant;
    }
    return dice.chance(0.5)
        ? constant + valid.substring(Math.min(constant.length(), valid.length()))
        : valid + " " + constant;
  }

  /** A number beside a constant, or text of about that length. */
  private String around(double constant, Field field) {
    double near = Math.min(constant, 1e15) + dice.any(List.of(0, 0, 1, 1, -1));
    boolean asLength =
        !FieldValues.isNumeric(field)
            && near >= 1
            && near <= 2000
            && dice.chance(field.type().equals("textarea") ? 0.9 : 0.6);
    return asLength ? "walk".repeat((int) near).substring(0, (int) near) : FieldValues.plain(near);
  }

  private Optional<String> shownOnPage(Pattern wanted, Field field) {
    List<String> words =
        wanted
            .matcher(pageText.get())
            .results()
            .map(MatchResult::group)
            .filter(word -> FieldValues.fits(field, word))
            .toList();
    return words.isEmpty() ? Optional.empty() : Optional.of(dice.any(words));
  }

  private static String remember(List<String> values, String value) {
    if (!value.isEmpty()) {
      values.remove(value);
      values.add(value);
      if (values.size() > MOST_REMEMBERED) {
        values.remove(0);
      }
    }
    return value;
  }
}
