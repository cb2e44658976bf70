/** Finds the user's classes without loading them. */
@NullMarked
package dev.holdfast.core.program;

import org.jspecify.annotations.NullMarked;
