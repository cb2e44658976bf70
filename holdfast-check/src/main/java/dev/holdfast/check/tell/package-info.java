/** Words failures as behaviour changes, under the methods that changed. */
@NullMarked
package dev.holdfast.check.tell;

import org.jspecify.annotations.NullMarked;
