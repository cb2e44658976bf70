package dev.holdfast.core.findings;

import dev.holdfast.core.AtomicFiles;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A search's report in a shard's file, with the content of the files that its findings name. */
public record StoredFindings(
    Map<String, Long> summary,
    List<Entry> findings,
    List<String> notes,
    List<String> inconclusiveReasons)
    implements Serializable {
  /** The counts of work done. The others are of what was reached, where shards overlap. */
  private static final Set<String> ADDED_UP =
      Set.of("steps", "walks", "unconfirmed", "blockedRequests");

  /** One finding. Its files are in Base64. */
  public record Entry(
      String message, List<String> steps, String replay, @Nullable String screenshot)
      implements Serializable {}

  public static StoredFindings of(FindingsReport report) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Finding finding : report.findings()) {
      String screenshot = finding.screenshot() == null ? null : encode(finding.screenshot());
      entries.add(
          new Entry(
              finding.message(),
              List.copyOf(finding.steps()),
              encode(finding.replay()),
              screenshot));
    }
    return new StoredFindings(
        new LinkedHashMap<>(report.summary()),
        entries,
        List.copyOf(report.notes()),
        List.copyOf(report.inconclusiveReasons()));
  }

  /** Keeps the shortest way to each finding, and puts its files in the folder. */
  public static FindingsReport merge(List<StoredFindings> shards, Path folder) {
    Map<String, Long> counts = new LinkedHashMap<>();
    Map<String, Entry> shortest = new TreeMap<>();
    Set<String> notes = new LinkedHashSet<>();
    for (StoredFindings shard : shards) {
      shard.summary.forEach(
          (name, count) ->
              counts.merge(name, count, ADDED_UP.contains(name) ? Long::sum : Math::max));
      shard.findings.forEach(
          entry ->
              shortest.merge(
                  entry.message,
                  entry,
                  (one, other) -> one.steps.size() <= other.steps.size() ? one : other));
      notes.addAll(shard.notes);
    }
    List<Finding> findings = new ArrayList<>();
    for (Entry entry : shortest.values()) {
      String stem =
          "merged-" + UUID.nameUUIDFromBytes(entry.replay.getBytes(StandardCharsets.UTF_8));
      Path screenshot =
          entry.screenshot == null ? null : decode(entry.screenshot, folder.resolve(stem + ".png"));
      findings.add(
          new Finding(
              entry.message,
              entry.steps,
              decode(entry.replay, folder.resolve(stem + ".json")),
              screenshot));
    }
    counts.replace("findings", (long) findings.size());
    notes.add("The coverage is that of the best of " + shards.size() + " shards.");
    return new FindingsReport(
        counts,
        findings,
        List.copyOf(notes),
        shards.stream().flatMap(shard -> shard.inconclusiveReasons.stream()).distinct().toList());
  }

  private static String encode(Path file) throws IOException {
    return Base64.getEncoder().encodeToString(Files.readAllBytes(file));
  }

  private static Path decode(String content, Path file) {
    AtomicFiles.write(file, Base64.getDecoder().decode(content));
    return file;
  }
}
