/** Adds probes to the program's classes, in one pass and without computing frames. */
@NullMarked
package dev.holdfast.agent.probe;

import org.jspecify.annotations.NullMarked;
