/** The code that the agent records while it is measured. */
@NullMarked
package dev.holdfast.benchmarks.subject;

import org.jspecify.annotations.NullMarked;
