/** The command line: options and output. */
@NullMarked
package dev.holdfast.cli;

import org.jspecify.annotations.NullMarked;
