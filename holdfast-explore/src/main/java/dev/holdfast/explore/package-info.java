/** The tasks that search in a worker, and what they tell the controller. */
@NullMarked
package dev.holdfast.explore;

import org.jspecify.annotations.NullMarked;
