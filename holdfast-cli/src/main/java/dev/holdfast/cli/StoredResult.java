package dev.holdfast.cli;

import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/** A verdict in a shard's file. */
record StoredResult(
    List<String> groups, String name, Verdict verdict, String message, String detail, long millis)
    implements Serializable {
  static StoredResult of(Result result) {
    return new StoredResult(
        List.copyOf(result.groups()),
        result.name(),
        result.verdict(),
        result.message(),
        result.detail(),
        result.time().toMillis());
  }

  Result toResult() {
    return Result.of(groups, name, verdict)
        .withMessage(message)
        .withDetail(detail)
        .withTime(Duration.ofMillis(millis));
  }
}
