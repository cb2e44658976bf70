/** What a recording holds, and its format on disk. */
@NullMarked
package dev.holdfast.agent.recording;

import org.jspecify.annotations.NullMarked;
