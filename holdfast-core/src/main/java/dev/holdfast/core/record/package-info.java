/** Runs a program under the agent, and makes tests of its recordings. */
@NullMarked
package dev.holdfast.core.record;

import org.jspecify.annotations.NullMarked;
