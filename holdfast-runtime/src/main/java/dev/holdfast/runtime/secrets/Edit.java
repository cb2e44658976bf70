package dev.holdfast.runtime.secrets;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A text and the stretches of it that are replaced. The first claim on a character stands. */
final class Edit {
  final String text;

  /** Stretches whose text differs from before. */
  int replacements;

  /** The characters of the stretches whose text differs from before. */
  final BitSet replaced = new BitSet(0);

  private final BitSet claimed = new BitSet(0);
  private char @Nullable [] result;
  private boolean claimedWhole;

  Edit(String text) {
    this.text = text;
  }

  /** Puts a stand-in of the same length over the unclaimed part of a stretch. */
  void replace(int start, String standIn) {
    int end = start + standIn.length();
    boolean changed = false;
    for (int i = claimed.nextClearBit(start); i < end; i = claimed.nextClearBit(i + 1)) {
      if (standIn.charAt(i - start) != text.charAt(i)) {
        result = result == null ? text.toCharArray() : result;
        result[i] = standIn.charAt(i - start);
        changed = true;
      }
    }
    claimed.set(start, end);
    claimedWhole |= start == 0 && end == text.length();
    if (changed) {
      replacements++;
      replaced.set(start, end);
    }
  }

  /** Whether one stretch was the whole text. */
  boolean isClaimedWhole() {
    return claimedWhole;
  }

  String result() {
    return result == null ? text : new String(result);
  }
}
