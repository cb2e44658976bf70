/** Talks to the agent in a JVM that is already running. */
@NullMarked
package dev.holdfast.core.attach;

import org.jspecify.annotations.NullMarked;
