/** Actions, steps and faults as plain data. */
@NullMarked
package dev.holdfast.walk.model;

import org.jspecify.annotations.NullMarked;
