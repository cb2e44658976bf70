/**
 * What Maven or Gradle knows about the user's project: asked once, kept until the build files
 * change.
 */
@NullMarked
package dev.holdfast.core.project;

import org.jspecify.annotations.NullMarked;
