/** What the agent needs from the JVM that it runs in. */
@NullMarked
package dev.holdfast.agent.jvm;

import org.jspecify.annotations.NullMarked;
