/** Compares output with an expected file, shows the difference, and merges the two. */
@NullMarked
package dev.holdfast.golden.compare;

import org.jspecify.annotations.NullMarked;
