/** Chooses what to type, from fields and from the application's scripts. */
@NullMarked
package dev.holdfast.walk.values;

import org.jspecify.annotations.NullMarked;
