/** Golden-file tests: runs a program on each input and compares what it does with files. */
@NullMarked
package dev.holdfast.golden;

import org.jspecify.annotations.NullMarked;
