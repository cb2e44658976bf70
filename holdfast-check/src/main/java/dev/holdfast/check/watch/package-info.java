/** Reruns, on every save, the tests that it can affect. */
@NullMarked
package dev.holdfast.check.watch;

import org.jspecify.annotations.NullMarked;
