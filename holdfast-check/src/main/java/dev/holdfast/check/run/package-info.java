/** Runs test classes in workers, and learns what each of them uses. */
@NullMarked
package dev.holdfast.check.run;

import org.jspecify.annotations.NullMarked;
