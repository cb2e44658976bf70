/** The worker process: its start, its channel to the controller and its scratch folder. */
@NullMarked
package dev.holdfast.worker.host;

import org.jspecify.annotations.NullMarked;
