/**
 * Notes and plays what a program takes from the outside world, by rewriting its calls of the JDK.
 */
@NullMarked
package dev.holdfast.runtime.tape;

import org.jspecify.annotations.NullMarked;
