package dev.holdfast.explore.diff;

import dev.holdfast.worker.trace.Trace;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unread rest of an iterator, stream or reader. It may be infinite, and a slower build reads
 * less of it, so it is read after everything else and compared only if both builds reach its end.
 */
interface SequenceTail {
  /** Null at the end. */
  @Nullable String readNext() throws IOException;

  /** Null if one of {@code tails} does not end within the limits. */
  static @Nullable String describeAll(List<SequenceTail> tails, Copy copy) {
    int remainingCharacters = 1 << 17;
    int count = 0;
    int hash = 0;
    for (SequenceTail tail : tails) {
      try {
        for (String element; (element = tail.readNext()) != null; count++) {
          hash = 31 * hash + element.hashCode();
          remainingCharacters -= element.length() + 1;
          if (remainingCharacters < 0 || Trace.fuel() < Copy.FUEL / 2) {
            return null;
          }
        }
      } catch (IOException | RuntimeException thrown) {
        hash = 31 * hash + copy.describeThrown(thrown).hashCode();
      } catch (Error stopped) {
        return null;
      }
    }
    return count + " more with checksum " + Integer.toHexString(hash);
  }
}
