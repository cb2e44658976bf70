/** Finds the ways to build and call the program's objects, and puts Scenarios together. */
@NullMarked
package dev.holdfast.explore.build;

import org.jspecify.annotations.NullMarked;
