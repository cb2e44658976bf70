/** Runs a case's steps in a scratch folder, in processes or in a warm JVM. */
@NullMarked
package dev.holdfast.golden.run;

import org.jspecify.annotations.NullMarked;
