/** The user's test folder: what it pins already, and adding to it without loss. */
@NullMarked
package dev.holdfast.core.write;

import org.jspecify.annotations.NullMarked;
