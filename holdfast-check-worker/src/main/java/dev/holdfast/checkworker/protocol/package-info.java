/** What the controller asks of a check worker, and what it answers. */
@NullMarked
package dev.holdfast.checkworker.protocol;

import org.jspecify.annotations.NullMarked;
