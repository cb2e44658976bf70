/** Object graphs as data: taken from live objects, stored as text, and rebuilt. */
@NullMarked
package dev.holdfast.runtime.state;

import org.jspecify.annotations.NullMarked;
