package dev.holdfast.walk.model;

import java.util.List;
import java.util.Map;

/**
 * What a form field holds and accepts.
 *
 * @param type an input's type, "textarea" or "select"
 * @param purpose its name, label and other words that say what it is for
 * @param suggestions from hints and its data list
 * @param limits its attributes required, pattern, min, max, step, minlength, maxlength and
 *     placeholder
 */
public record Field(
    String type,
    String purpose,
    String value,
    boolean valid,
    List<String> suggestions,
    Map<String, String> limits) {

  public String limit(String name) {
    return limits.getOrDefault(name, "");
  }
}
