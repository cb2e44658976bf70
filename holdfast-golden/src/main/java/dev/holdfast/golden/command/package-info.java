/** Turns the user's command into something that runs in a scratch folder. */
@NullMarked
package dev.holdfast.golden.command;

import org.jspecify.annotations.NullMarked;
