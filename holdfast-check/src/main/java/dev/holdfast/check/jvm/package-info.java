/** The worker processes that compile and test on the project's own JDK. */
@NullMarked
package dev.holdfast.check.jvm;

import org.jspecify.annotations.NullMarked;
