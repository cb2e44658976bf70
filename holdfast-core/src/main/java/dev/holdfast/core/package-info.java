/** The controller's pipeline: settings, workers, select, verify, write. */
@NullMarked
package dev.holdfast.core;

import org.jspecify.annotations.NullMarked;
