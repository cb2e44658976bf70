/** Turns drafts into the source of test classes. */
@NullMarked
package dev.holdfast.core.layout;

import org.jspecify.annotations.NullMarked;
