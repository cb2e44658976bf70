/** Starts and supervises worker JVMs. */
@NullMarked
package dev.holdfast.core.workers;

import org.jspecify.annotations.NullMarked;
