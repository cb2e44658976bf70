/** What the controller and a worker say to each other. */
@NullMarked
package dev.holdfast.worker.protocol;

import org.jspecify.annotations.NullMarked;
