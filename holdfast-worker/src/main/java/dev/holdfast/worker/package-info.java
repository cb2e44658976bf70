/** Runs the user's code under guards, in a disposable JVM. */
@NullMarked
package dev.holdfast.worker;

import org.jspecify.annotations.NullMarked;
