package dev.holdfast.golden.run;

import org.jspecify.annotations.Nullable;

/**
 * What a command printed, and how it ended.
 *
 * @param interruption why it was ended from outside, if it was
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record Ending(byte[] out, byte[] err, int status, @Nullable String interruption) {}
