/** Loads the user's classes with probes, and tells a listener what they do. */
@NullMarked
package dev.holdfast.worker.trace;

import org.jspecify.annotations.NullMarked;
