/** The Maven plugin: each goal forks the command of its name. */
@NullMarked
package dev.holdfast.maven;

import org.jspecify.annotations.NullMarked;
