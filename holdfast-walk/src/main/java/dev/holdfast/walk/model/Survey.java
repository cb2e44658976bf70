package dev.holdfast.walk.model;

import java.util.List;

/**
 * The page between two steps.
 *
 * @param digest changes whenever what is shown does
 * @param fieldsRead the shapes of the fields whose value the application read in the last step
 */
public record Survey(List<Action> actions, int digest, List<String> fieldsRead, String path) {
  /** A page that cannot be walked, such as the browser's own error page. */
  public static final Survey NOTHING = new Survey(List.of(), 0, List.of(), "");
}
