/** Replays recorded calls, and cuts out the inner calls that are worth a test. */
@NullMarked
package dev.holdfast.worker.carve;

import org.jspecify.annotations.NullMarked;
