package dev.holdfast.core.findings;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.holdfast.core.AtomicFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What a search ends with: counts, findings, and notes on what limited it.
 *
 * @param inconclusiveReasons why having no finding would not mean that all is well
 */
public record FindingsReport(
    Map<String, Long> summary,
    List<Finding> findings,
    List<String> notes,
    List<String> inconclusiveReasons) {
  private static final int VERSION = 1;

  public FindingsReport(Map<String, Long> summary, List<Finding> findings, List<String> notes) {
    this(summary, findings, notes, List.of());
  }

  /** A copy with {@code mapper} applied to the messages, steps, notes and reasons. */
  public FindingsReport mapText(UnaryOperator<String> mapper) {
    return new FindingsReport(
        summary,
        findings.stream()
            .map(
                each ->
                    new Finding(
                        mapper.apply(each.message()),
                        each.steps().stream().map(mapper).toList(),
                        each.replay(),
                        each.screenshot()))
            .toList(),
        notes.stream().map(mapper).toList(),
        inconclusiveReasons.stream().map(mapper).toList());
  }

  public void writeJson(Path file) {
    AtomicFiles.write(file, toJson().toPrettyString() + "\n");
  }

  public ObjectNode toJson() {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode root = mapper.createObjectNode().put("version", VERSION);
    root.set("summary", mapper.valueToTree(summary));
    var entries = root.putArray("findings");
    for (Finding finding : findings) {
      ObjectNode entry = entries.addObject().put("message", finding.message());
      entry.set("steps", mapper.valueToTree(finding.steps()));
      entry.put("replay", finding.replay().toString());
      if (finding.screenshot() != null) {
        entry.put("screenshot", finding.screenshot().toString());
      }
    }
    root.set("notes", mapper.valueToTree(notes));
    if (!inconclusiveReasons.isEmpty()) {
      root.set("inconclusive", mapper.valueToTree(inconclusiveReasons));
    }
    return root;
  }
}
