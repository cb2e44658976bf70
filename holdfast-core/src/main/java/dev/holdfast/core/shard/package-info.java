/** Splitting a command's work among machines, and joining what they found. */
@NullMarked
package dev.holdfast.core.shard;

import org.jspecify.annotations.NullMarked;
