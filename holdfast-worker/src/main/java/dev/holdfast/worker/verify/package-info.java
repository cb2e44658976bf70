/** Runs written tests through JUnit, on the untouched program. */
@NullMarked
package dev.holdfast.worker.verify;

import org.jspecify.annotations.NullMarked;
