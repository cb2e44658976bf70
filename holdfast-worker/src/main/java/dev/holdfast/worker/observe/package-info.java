/** Runs Scenarios and finds the assertions that show what they did. */
@NullMarked
package dev.holdfast.worker.observe;

import org.jspecify.annotations.NullMarked;
