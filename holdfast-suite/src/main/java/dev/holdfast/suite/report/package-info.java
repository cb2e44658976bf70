/** Verdicts and the reporters that every command and suite shares. */
@NullMarked
package dev.holdfast.suite.report;

import org.jspecify.annotations.NullMarked;
