/** The worker's task of turning recordings into drafts of tests. */
@NullMarked
package dev.holdfast.worker.generate;

import org.jspecify.annotations.NullMarked;
