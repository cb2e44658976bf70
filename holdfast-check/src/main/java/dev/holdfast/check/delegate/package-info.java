/** Hands to Maven or Gradle what Holdfast cannot reproduce. */
@NullMarked
package dev.holdfast.check.delegate;

import org.jspecify.annotations.NullMarked;
