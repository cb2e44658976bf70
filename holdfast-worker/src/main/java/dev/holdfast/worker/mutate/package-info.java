/** Small faults compiled into the program behind a switch, and the checks that expose them. */
@NullMarked
package dev.holdfast.worker.mutate;

import org.jspecify.annotations.NullMarked;
