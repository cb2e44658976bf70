/**
 * Stands in for the world outside the program, and turns what a call took from it into a test's
 * set-up.
 */
@NullMarked
package dev.holdfast.worker.effects;

import org.jspecify.annotations.NullMarked;
