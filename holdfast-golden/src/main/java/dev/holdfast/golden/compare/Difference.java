package dev.holdfast.golden.compare;

/**
 * How output differs from what was expected.
 *
 * @param cause words to follow "differs", or none
 * @param replacement expected content that the output would meet
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Difference(String cause, String diff, byte[] replacement) {}
