/** Reads holdfast.toml. */
@NullMarked
package dev.holdfast.core.settings;

import org.jspecify.annotations.NullMarked;
