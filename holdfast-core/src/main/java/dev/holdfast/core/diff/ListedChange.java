package dev.holdfast.core.diff;

import dev.holdfast.core.settings.SecretMasker;

/**
 * A change to a declaration or a resource, which is listed whether or not a call shows it.
 *
 * @param element the class, member or resource
 */
record ListedChange(String element, String before, String after) {
  static final String NONE = "none";

  ListedChange mask(SecretMasker masker) {
    return new ListedChange(element, masker.mask(before), masker.mask(after));
  }

  String toText() {
    return element + "\n    old: " + indent(before) + "\n    new: " + indent(after);
  }

  private static String indent(String text) {
    return text.replace("\n", "\n         ");
  }
}
