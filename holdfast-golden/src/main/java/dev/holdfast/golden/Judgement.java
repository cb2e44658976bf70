package dev.holdfast.golden;

import dev.holdfast.suite.report.Result;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A case's result, with the expected files that would pin what it did.
 *
 * @param updates empty if nothing would change, or if the outcome must not be pinned
 * @param unexpectedError the first line of error output that the updates would make expected
 */
record Judgement(Result result, Map<Path, byte[]> updates, @Nullable String unexpectedError) {
  Judgement(Result result) {
    this(result, Map.of(), null);
  }
}
