/** Finds secrets and personal identifiers in values, and puts stand-ins in their place. */
@NullMarked
package dev.holdfast.runtime.secrets;

import org.jspecify.annotations.NullMarked;
