/** Compiles a project afresh, runs its tests, and tells what changed. */
@NullMarked
package dev.holdfast.check;

import org.jspecify.annotations.NullMarked;
