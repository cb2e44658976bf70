/** Runs suites alone or on the JUnit Platform. */
@NullMarked
package dev.holdfast.suite.launch;

import org.jspecify.annotations.NullMarked;
