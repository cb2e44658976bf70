/** What generated tests and recorded programs may use. */
@NullMarked
package dev.holdfast.runtime;

import org.jspecify.annotations.NullMarked;
