/** Runs many cases of a Java program in one JVM, each as if it had a process of its own. */
@NullMarked
package dev.holdfast.golden.host;

import org.jspecify.annotations.NullMarked;
