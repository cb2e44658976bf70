/** Runs Scenarios on two builds, and finds where they part. */
@NullMarked
package dev.holdfast.explore.diff;

import org.jspecify.annotations.NullMarked;
