/** From workers' drafts to written tests: select, lay out, verify, write. */
@NullMarked
package dev.holdfast.core.pipeline;

import org.jspecify.annotations.NullMarked;
