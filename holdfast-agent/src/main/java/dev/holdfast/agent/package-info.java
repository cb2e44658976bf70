/** Records calls inside the user's program. */
@NullMarked
package dev.holdfast.agent;

import org.jspecify.annotations.NullMarked;
