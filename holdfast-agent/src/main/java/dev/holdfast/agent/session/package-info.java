/** Starts a recording and answers commands about it. */
@NullMarked
package dev.holdfast.agent.session;

import org.jspecify.annotations.NullMarked;
