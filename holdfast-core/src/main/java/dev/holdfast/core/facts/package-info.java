/** What each command leaves behind for the report. */
@NullMarked
package dev.holdfast.core.facts;

import org.jspecify.annotations.NullMarked;
