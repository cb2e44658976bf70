package dev.holdfast.core.explore;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.holdfast.core.findings.Finding;
import dev.holdfast.core.findings.FindingsReport;
import dev.holdfast.core.pipeline.Summary;
import dev.holdfast.core.pipeline.SummaryJson;
import dev.holdfast.core.pipeline.SummaryText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What came of a search.
 *
 * @param isInconclusive whether there was code to test, and it has no test at all
 */
public record Exploration(
    Summary summary, Map<String, Long> effort, List<Finding> findings, boolean isInconclusive) {
  private static final int MOST_SHOWN = 10;

  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    findings.stream().limit(MOST_SHOWN).forEach(finding -> lines.add(finding.toText()));
    if (!findings.isEmpty()) {
      String rest = findings.size() > MOST_SHOWN ? " --json lists them all." : "";
      lines.add(
          "Crashes that look unintended, and that no test pins: " + findings.size() + "." + rest);
    }
    lines.addAll(SummaryText.lines(summary));
    return lines;
  }

  public ObjectNode json() {
    Map<String, Long> counts = new LinkedHashMap<>(summary.counts());
    counts.putAll(new TreeMap<>(effort));
    counts.put("findings", (long) findings.size());
    return SummaryJson.of(summary)
        .setAll(
            new FindingsReport(counts, findings, List.of()).toJson().<ObjectNode>without("notes"));
  }
}
