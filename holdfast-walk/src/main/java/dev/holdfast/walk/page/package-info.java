/** Takes steps on a page and observes what comes of them. */
@NullMarked
package dev.holdfast.walk.page;

import org.jspecify.annotations.NullMarked;
