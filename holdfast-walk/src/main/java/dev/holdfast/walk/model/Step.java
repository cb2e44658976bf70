package dev.holdfast.walk.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thing done to the page.
 *
 * @param value the text, key, option, modifiers, milliseconds, pixels or offset, as the kind needs
 * @param to where a drag ends, unless the value is an offset such as "40,0"
 * @param answer the reply to a dialog that the step opens, or the sample file for a file chooser
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Step(
    Kind kind, @Nullable Target target, String value, @Nullable Target to, String answer) {
  public static final String OK = "OK";
  public static final String CANCEL = "Cancel";

  /** How far the virtual clock moves after each step. */
  public static final int PACE_MILLIS = 200;

  public Step {
    requireNonNull(kind, "a step needs a kind");
    value = Objects.requireNonNullElse(value, "");
    answer = Objects.requireNonNullElse(answer, "");
    boolean isNumber = kind == Kind.WAIT || kind == Kind.SCROLL;
    boolean isOffset = kind == Kind.DRAG && to == null;
    if ((isNumber && !value.matches("-?\\d{1,9}"))
        || (isOffset && !value.matches("-?\\d{1,9},-?\\d{1,9}"))) {
      throw new IllegalArgumentException("\"" + value + "\" is no value for " + kind);
    }
  }

  public static Step of(Kind kind, @Nullable Target target, String value) {
    return new Step(kind, target, value, null, "");
  }

  public static Step waitFor(long millis) {
    return of(Kind.WAIT, null, Long.toString(millis));
  }

  public Step withValue(String other) {
    return new Step(kind, target, other, to, answer);
  }

  public Step withAnswer(String other) {
    return new Step(kind, target, value, to, other);
  }

  public Step withTargets(@Nullable Target from, @Nullable Target end) {
    return new Step(kind, from, value, end, answer);
  }

  /** The virtual time that this step takes. */
  public long millis() {
    return kind == Kind.WAIT ? Math.max(PACE_MILLIS, Long.parseLong(value)) : PACE_MILLIS;
  }

  /** An instruction that a person can follow. */
  public String describe() {
    String it = target == null ? "the page" : target.describe();
    String held = value.isEmpty() ? "" : " with " + value + " held";
    String sentence =
        switch (kind) {
          case CLICK, UPLOAD -> "Click " + it + held;
          case DOUBLE_CLICK -> "Double-click " + it + held;
          case RIGHT_CLICK -> "Right-click " + it;
          case HOVER -> "Move the mouse over " + it;
          case TYPE -> value.isEmpty() ? "Clear " + it : "Type " + quoted(value) + " in " + it;
          case PRESS -> "Press " + value + (target == null ? "" : " in " + it);
          case PASTE -> "Paste " + quoted(value) + " in " + it;
          case SELECT -> "Choose " + quoted(value) + " in " + it;
          case CHECK -> "Check " + it;
          case UNCHECK -> "Uncheck " + it;
          case DRAG ->
              "Drag " + it + (to == null ? " by (" + value + ") pixels" : " to " + to.describe());
          case SCROLL -> "Scroll " + it + (value.startsWith("-") ? " up" : " down");
          case BACK -> "Go back";
          case FORWARD -> "Go forward";
          case RELOAD -> "Reload the page";
          case WAIT ->
              "Wait " + BigDecimal.valueOf(millis(), 3).stripTrailingZeros().toPlainString() + " s";
          case CUSTOM -> "Run the action " + quoted(value);
          case EDIT, DROP -> throw new IllegalStateException(kind + " is not a step");
        };
    if (answer.isEmpty()) {
      return sentence;
    }
    return sentence
        + SampleFile.named(answer)
            .map(SampleFile::describe)
            .orElse(" and answer " + quoted(answer));
  }

  private static String quoted(String text) {
    return "\"" + text.replace("\n", "\\n") + "\"";
  }
}
