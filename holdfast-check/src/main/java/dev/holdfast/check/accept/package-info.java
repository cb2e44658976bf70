/** Rewrites the expected values of failing tests. */
@NullMarked
package dev.holdfast.check.accept;

import org.jspecify.annotations.NullMarked;
