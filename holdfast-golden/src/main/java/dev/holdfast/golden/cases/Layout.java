package dev.holdfast.golden.cases;

/** How a case names the files that it does not have yet. */
public enum Layout {
  PREFIX,
  SUFFIX_OUT,
  SUFFIX_EXPECTED;

  String fileName(Role role, String input) {
    if (this == PREFIX) {
      return role.word + "." + input;
    }
    return input + "." + (this == SUFFIX_EXPECTED && role == Role.OUT ? "expected" : role.word);
  }
}
