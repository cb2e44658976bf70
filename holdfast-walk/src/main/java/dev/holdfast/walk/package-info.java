/** Drives an application with no script: what the web and console walkers share. */
@NullMarked
package dev.holdfast.walk;

import org.jspecify.annotations.NullMarked;
