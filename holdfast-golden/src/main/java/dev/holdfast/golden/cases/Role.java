package dev.holdfast.golden.cases;

import org.jspecify.annotations.Nullable;

/** What a file beside an input says about it. */
public enum Role {
  OUT("out"),
  ERR("err"),
  STATUS("status"),
  FILES("files"),
  STDIN("stdin"),
  STEPS("steps");

  /** The word in {@code out.input01.c} and in {@code NAME.out}. */
  final String word;

  Role(String word) {
    this.word = word;
  }

  static @Nullable Role named(String word) {
    for (Role role : values()) {
      if (role.word.equals(word)) {
        return role;
      }
    }
    return null;
  }
}
