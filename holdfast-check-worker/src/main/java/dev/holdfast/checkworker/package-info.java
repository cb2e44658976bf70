/** Compiles the user's sources and runs their tests, on the project's own JDK. */
@NullMarked
package dev.holdfast.checkworker;

import org.jspecify.annotations.NullMarked;
