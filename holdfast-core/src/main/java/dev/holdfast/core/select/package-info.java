/** Chooses the few drafts that keep what all of them reach. */
@NullMarked
package dev.holdfast.core.select;

import org.jspecify.annotations.NullMarked;
