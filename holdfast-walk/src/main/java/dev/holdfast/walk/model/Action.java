package dev.holdfast.walk.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that the page offers now.
 *
 * @param value the option, key or delay, where the page fixes it
 * @param code what the scripts call an option or a radio button, which may not be its label
 * @param guess whether only an ancestor listens, perhaps for other elements
 * @param form names the form that the field or button belongs to; empty for none
 */
public record Action(
    Kind kind,
    @Nullable Target target,
    String value,
    String code,
    boolean guess,
    String form,
    @Nullable Field field) {

  public Action {
    value = Objects.requireNonNullElse(value, "");
    code = Objects.requireNonNullElse(code, "");
    form = Objects.requireNonNullElse(form, "");
  }

  /** The target's shape; empty for an action on the page as a whole. */
  public String shape() {
    return target == null ? "" : target.shape();
  }
}
