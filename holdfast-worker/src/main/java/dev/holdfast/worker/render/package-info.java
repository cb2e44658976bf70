/** Turns a Scenario and its checks into the statements and names of a test. */
@NullMarked
package dev.holdfast.worker.render;

import org.jspecify.annotations.NullMarked;
