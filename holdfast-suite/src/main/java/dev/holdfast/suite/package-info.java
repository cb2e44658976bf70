/** A strict suite library: checks, groups, specifiers and replaceable runners. */
@NullMarked
package dev.holdfast.suite;

import org.jspecify.annotations.NullMarked;
