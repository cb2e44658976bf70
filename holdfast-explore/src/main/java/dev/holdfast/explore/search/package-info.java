/** Varies Scenarios under guidance, hunts mutants, and pins what it finds. */
@NullMarked
package dev.holdfast.explore.search;

import org.jspecify.annotations.NullMarked;
