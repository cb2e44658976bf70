/** Decides which calls to capture, and captures them. */
@NullMarked
package dev.holdfast.agent.capture;

import org.jspecify.annotations.NullMarked;
