/** The web walker's commands and files. */
@NullMarked
package dev.holdfast.walk.web;

import org.jspecify.annotations.NullMarked;
