/** Skips the time in which all threads of a replayed program are waiting. */
@NullMarked
package dev.holdfast.worker.idle;

import org.jspecify.annotations.NullMarked;
