/** Where the code under test ends and its collaborators begin. */
@NullMarked
package dev.holdfast.agent.edge;

import org.jspecify.annotations.NullMarked;
