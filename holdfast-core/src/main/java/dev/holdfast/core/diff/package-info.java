/** Finds the calls that behave differently in two builds. */
@NullMarked
package dev.holdfast.core.diff;

import org.jspecify.annotations.NullMarked;
