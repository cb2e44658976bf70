/** Java expressions and types, as a test would spell them. */
@NullMarked
package dev.holdfast.worker.source;

import org.jspecify.annotations.NullMarked;
