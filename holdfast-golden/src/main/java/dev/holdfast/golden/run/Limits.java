package dev.holdfast.golden.run;

import java.time.Duration;

/**
 * What one case may take.
 *
 * @param time for all its steps together
 * @param outputBytes for each stream of each step, and for each expected file
 */
public record Limits(Duration time, int outputBytes) {}
