/** Runs inside the user's Maven and describes the build, without compiling or testing it. */
@NullMarked
package dev.holdfast.probe;

import org.jspecify.annotations.NullMarked;
