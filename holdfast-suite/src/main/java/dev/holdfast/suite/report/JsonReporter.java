package dev.holdfast.suite.report;

import static dev.holdfast.suite.report.Escapes.json;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * Writes one JSON document: {@code summary}, {@code results}, {@code problems}, {@code
 * inconclusive} and {@code warnings}.
 */
public final class JsonReporter implements Reporter {
  private static final int VERSION = 1;

  private final Appendable out;

  public JsonReporter(Appendable out) {
    this.out = out;
  }

  @Override
  public void finish(Summary summary) throws IOException {
    out.append("{\n  \"version\": " + VERSION + ",\n  \"title\": " + json(summary.title()));
    out.append(",\n  \"succeeded\": " + summary.succeeded());
    out.append(",\n  \"summary\": {\"total\": " + summary.results().size());
    for (Verdict verdict : Verdict.values()) {
      out.append(", " + key(verdict) + ": " + summary.count(verdict));
    }
    out.append("},\n  \"results\": [");
    String separator = "\n    ";
    for (Result result : summary.results()) {
      out.append(separator).append(object(result));
      separator = ",\n    ";
    }
    out.append("\n  ],\n  \"problems\": " + array(summary.problems()));
    out.append(",\n  \"inconclusive\": " + array(summary.inconclusiveReasons()));
    out.append(",\n  \"warnings\": " + array(summary.warnings()) + "\n}\n");
  }

  private static String object(Result result) {
    return "{\"id\": "
        + json(result.id())
        + ", \"groups\": "
        + array(result.groups())
        + ", \"name\": "
        + json(result.name())
        + ", \"verdict\": "
        + key(result.verdict())
        + ", \"message\": "
        + json(result.message())
        + ", \"detail\": "
        + json(result.detail())
        + ", \"millis\": "
        + result.time().toMillis()
        + "}";
  }

  private static String key(Verdict verdict) {
    return json(verdict.name().toLowerCase(Locale.ROOT));
  }

  private static String array(List<String> texts) {
    return texts.stream().map(Escapes::json).collect(joining(", ", "[", "]"));
  }
}
