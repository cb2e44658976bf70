/** Has workers search for tests, and reports what they found. */
@NullMarked
package dev.holdfast.core.explore;

import org.jspecify.annotations.NullMarked;
