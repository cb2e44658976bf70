/** What searches find, as reports and as files to replay. */
@NullMarked
package dev.holdfast.core.findings;

import org.jspecify.annotations.NullMarked;
