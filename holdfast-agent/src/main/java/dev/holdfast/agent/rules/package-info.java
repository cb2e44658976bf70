/** What to record, and how each method is pinned. */
@NullMarked
package dev.holdfast.agent.rules;

import org.jspecify.annotations.NullMarked;
