package dev.holdfast.worker.plan;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An input of a constructor, factory or setter that ends up in a field. */
final class Feed {
  /** The name of the field that it fills. */
  final String field;

  /** The position among the call's inputs, where a receiver comes first. */
  final int input;

  /** Set when the value is a field of the input, as of a builder. */
  final @Nullable String inputField;

  /** If the value is added to a collection in the field, its place in add or put; else -1. */
  final int elementPart;

  Feed(String field, int input, @Nullable String inputField, int elementPart) {
    this.field = field;
    this.input = input;
    this.inputField = inputField;
    this.elementPart = elementPart;
  }

  boolean adds() {
    return elementPart >= 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Feed && parts().equals(((Feed) other).parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(field, input, inputField, elementPart);
  }
}
