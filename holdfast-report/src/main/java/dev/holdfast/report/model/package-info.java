/** Joins the commands' facts with the program as it is now. */
@NullMarked
package dev.holdfast.report.model;

import org.jspecify.annotations.NullMarked;
