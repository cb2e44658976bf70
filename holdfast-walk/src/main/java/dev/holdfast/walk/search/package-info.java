/** Chooses where to walk, and shrinks what is found. */
@NullMarked
package dev.holdfast.walk.search;

import org.jspecify.annotations.NullMarked;
