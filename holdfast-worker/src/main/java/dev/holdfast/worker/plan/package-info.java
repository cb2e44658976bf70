/** Finds a short Scenario that repeats a carved call. */
@NullMarked
package dev.holdfast.worker.plan;

import org.jspecify.annotations.NullMarked;
