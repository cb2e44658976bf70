/** Makes up, varies and simplifies literals. */
@NullMarked
package dev.holdfast.explore.values;

import org.jspecify.annotations.NullMarked;
