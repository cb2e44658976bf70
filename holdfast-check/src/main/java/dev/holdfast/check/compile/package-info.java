/** Keeps class files equal to what a clean build would make, judging by content alone. */
@NullMarked
package dev.holdfast.check.compile;

import org.jspecify.annotations.NullMarked;
