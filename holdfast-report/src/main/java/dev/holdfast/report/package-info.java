/** Says how safe a program is to change: as a page, or for one line. */
@NullMarked
package dev.holdfast.report;

import org.jspecify.annotations.NullMarked;
