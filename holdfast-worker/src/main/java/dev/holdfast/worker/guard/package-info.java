/** Keeps the code under test from touching anything real. */
@NullMarked
package dev.holdfast.worker.guard;

import org.jspecify.annotations.NullMarked;
