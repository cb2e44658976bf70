/** Finds the lines that slots and mutants stand for, from class files. */
@NullMarked
package dev.holdfast.report.code;

import org.jspecify.annotations.NullMarked;
