/** Walks a console program, and holds the parts that the web walker shares. */
@NullMarked
package dev.holdfast.worker.walk;

import org.jspecify.annotations.NullMarked;
