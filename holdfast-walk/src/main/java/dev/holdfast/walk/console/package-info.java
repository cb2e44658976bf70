/** The console walker's commands and files; the search itself runs in a worker. */
@NullMarked
package dev.holdfast.walk.console;

import org.jspecify.annotations.NullMarked;
