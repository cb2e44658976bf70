/** Starts Chromium and speaks the DevTools protocol to it. */
@NullMarked
package dev.holdfast.walk.browser;

import org.jspecify.annotations.NullMarked;
