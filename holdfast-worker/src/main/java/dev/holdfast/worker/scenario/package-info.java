/** Short straight-line programs: the one thing that is run, varied, shrunk and rendered. */
@NullMarked
package dev.holdfast.worker.scenario;

import org.jspecify.annotations.NullMarked;
