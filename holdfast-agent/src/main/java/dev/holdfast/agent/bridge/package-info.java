/** The only code that the program can see. In the agent's jar it is moved to java.lang. */
@NullMarked
package dev.holdfast.agent.bridge;

import org.jspecify.annotations.NullMarked;
