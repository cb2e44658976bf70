package dev.holdfast.walk.search;

import static java.util.Objects.requireNonNull;

import dev.holdfast.walk.model.Action;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import java.util.regex.Pattern;

/**
 * An action with its names worked out once.
 *
 * @param id tells it from every other action
 * @param role is shared with the same control in other rows
 * @param family is shared with controls that look alike, whatever their words
 * @param givesUp whether its words say that it throws away what was done
 */
record Offer(Action action, String id, String role, String family, boolean givesUp) {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final Pattern UNDOING =
      Pattern.compile("(?i)(delete|remove|clear|close|back|previous)\\b");
  private static final Pattern GIVING_UP =
      Pattern.compile("(?i)\\b(cancel|reset|(log|sign) ?(out|off)|discard|start over)\\b");

  static Offer of(Action action) {
    String kindAndShape = action.kind() + " " + action.shape();
    String family =
        action.kind() == Kind.SELECT ? kindAndShape : kindAndShape + " " + action.value();
    Target target = action.target();
    if (target == null) {
      return new Offer(action, family, family, family, action.kind() == Kind.RELOAD);
    }
    String label = target.label();
    String words = label.length() > 3 ? NUMBER.matcher(label).replaceAll("0") : label;
    String role = kindAndShape + " " + action.value() + " " + words;
    boolean givesUp = action.kind() == Kind.CLICK && GIVING_UP.matcher(label).find();
    return new Offer(action, role + " " + target.context(), role, family, givesUp);
  }

  /** The action that a step of an earlier walk took. */
  static Offer takenBy(Step step) {
    boolean isFixed = step.kind() == Kind.SELECT || step.kind() == Kind.WAIT;
    return of(
        new Action(step.kind(), step.target(), isFixed ? step.value() : "", "", false, "", null));
  }

  Kind kind() {
    return action.kind();
  }

  /** What its field holds. */
  String text() {
    return requireNonNull(action.field()).value();
  }

  /** The words of the row or item that it acts on; empty if it has none. */
  String subject() {
    Target target = action.target();
    return target == null ? "" : target.context().isEmpty() ? target.label() : target.context();
  }

  /** Whether it presses a button of a form that, by its words, could be the one to send it. */
  boolean couldSubmit() {
    return kind() == Kind.CLICK
        && !action.form().isEmpty()
        && !givesUp
        && !UNDOING.matcher(requireNonNull(action.target()).label()).lookingAt();
  }

  /** Whether it picks one of a field's fixed values. */
  boolean isChoice() {
    return kind() == Kind.SELECT || kind() == Kind.CHECK || kind() == Kind.UNCHECK;
  }

  /** Whether the walker makes up its text, key or way, so that no two tries are the same. */
  boolean isOpen() {
    return switch (kind()) {
      case TYPE, DRAG, UPLOAD -> true;
      case PRESS -> action.value().isEmpty();
      default -> false;
    };
  }
}
