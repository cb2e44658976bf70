/** Finds the cases in a folder and reads what each expects. */
@NullMarked
package dev.holdfast.golden.cases;

import org.jspecify.annotations.NullMarked;
