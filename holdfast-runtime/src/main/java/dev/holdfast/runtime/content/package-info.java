/** Copies of a mock's arguments, and the patterns that tests match them with. */
@NullMarked
package dev.holdfast.runtime.content;

import org.jspecify.annotations.NullMarked;
