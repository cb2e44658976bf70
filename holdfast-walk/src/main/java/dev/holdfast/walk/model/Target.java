package dev.holdfast.walk.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Names an element so that it can be found again.
 *
 * @param shape what the element shares with its like in other rows; empty to go by the selector
 * @param label the words on it
 * @param context the words of its row, where several have one shape and label
 * @param index its place among the shown elements of its shape
 * @param selectors CSS for each enclosing frame, then for the element; known once it was operated
 */
public record Target(
    String shape, String label, String context, int index, List<String> selectors) {
  public Target {
    requireNonNull(shape, "a target needs a shape");
    label = Objects.requireNonNullElse(label, "");
    context = Objects.requireNonNullElse(context, "");
    selectors = Objects.requireNonNullElse(selectors, List.of());
  }

  public static Target matching(String selector) {
    return new Target("", "", "", 0, List.of(selector));
  }

  /** Replaces each character that {@code mask} changes by an asterisk, which matches any. */
  public Target mask(UnaryOperator<String> mask) {
    return new Target(shape, maskWords(label, mask), maskWords(context, mask), index, selectors);
  }

  private static String maskWords(String words, UnaryOperator<String> mask) {
    String masked = mask.apply(words);
    char[] characters = words.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] = masked.charAt(i) == characters[i] ? characters[i] : '*';
    }
    return new String(characters);
  }

  /** The element's words and selector, for a person. */
  public String describe() {
    String selector = selectors.isEmpty() ? shape : String.join(" >> ", selectors);
    String words = label.isEmpty() ? "" : "\"" + label + "\" ";
    String row = context.isEmpty() ? "" : "next to \"" + context + "\" ";
    return words.isEmpty() ? (selector + " " + row).strip() : words + row + "(" + selector + ")";
  }
}
