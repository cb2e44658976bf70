/** Proves that tests compile and pass before they are written. */
@NullMarked
package dev.holdfast.core.verify;

import org.jspecify.annotations.NullMarked;
