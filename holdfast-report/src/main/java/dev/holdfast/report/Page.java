package dev.holdfast.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.Scripts;
import dev.holdfast.core.write.Conflict;
import dev.holdfast.report.model.Codebase;
import dev.holdfast.report.model.Dropped;
import dev.holdfast.report.model.FileReport;
import dev.holdfast.report.model.Knowledge;
import dev.holdfast.report.model.LineState;
import dev.holdfast.report.model.TestFiles;
import dev.holdfast.report.model.Verdicts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/**
 * The report as one HTML file. All data is in compressed parts, which the page unpacks when it
 * needs them: a large report opens fast, and no recorded text is ever read as markup.
 */
public final class Page {
  private static final String OPENING = "<!doctype html>\n<!-- Written by holdfast report. -->\n";
  private static final String FRAME =
      """
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
      style-src 'sha256-%s'; script-src 'sha256-%s'">
      <title>Holdfast report</title>
      <style>%s</style>
      <body>
      <noscript>This report needs JavaScript.</noscript>
      %s<script type="module">%s</script>
      """;

  private final ObjectMapper json = new ObjectMapper();
  private final StringBuilder parts = new StringBuilder();
  private int partCount;

  /** The part that the page starts from. It names the others by their numbers. */
  record Index(
      String project,
      long time,
      List<State> states,
      List<FileEntry> files,
      List<TestEntry> tests,
      List<Dropped> drops,
      List<Conflict> conflicts,
      Verdicts check,
      Verdicts golden,
      int walks,
      int walkFaults,
      List<String> warnings) {}

  record State(String name, String label, String meaning) {}

  /**
   * @param counts of its lines, by state
   */
  record FileEntry(
      String path, int part, List<Long> counts, int survivors, List<MethodEntry> methods) {}

  record MethodEntry(String name, int line) {}

  record TestEntry(String className, int part, List<String> names) {}

  private Page() {}

  /** Returns one line that sums the report up. */
  public static String write(Knowledge knowledge, Codebase code, Path file) throws IOException {
    List<FileReport> files = code.files(path -> true);
    AtomicFiles.write(file, new Page().html(knowledge, files, code.tests()));
    List<FileReport.Line> lines = files.stream().flatMap(each -> each.lines().stream()).toList();
    List<String> counts = new ArrayList<>();
    for (LineState state : LineState.values()) {
      long count = count(lines, state);
      if (count > 0) {
        counts.add(state.label + ": " + count + ".");
      }
    }
    return ("Lines of code: " + lines.size() + ". " + String.join(" ", counts)).strip();
  }

  private String html(Knowledge knowledge, List<FileReport> files, TestFiles tests)
      throws IOException {
    List<FileEntry> fileEntries = new ArrayList<>();
    for (FileReport file : files) {
      fileEntries.add(
          new FileEntry(
              file.path(),
              add(file),
              Arrays.stream(LineState.values()).map(state -> count(file.lines(), state)).toList(),
              file.lines().stream().mapToInt(line -> line.survivors().size()).sum(),
              file.methods().stream()
                  .map(method -> new MethodEntry(method.name(), method.line()))
                  .toList()));
    }
    List<TestEntry> testEntries = new ArrayList<>();
    for (Map.Entry<String, Map<String, TestFiles.Code>> each : tests.found().entrySet()) {
      testEntries.add(
          new TestEntry(
              each.getKey(), add(each.getValue()), List.copyOf(each.getValue().keySet())));
    }
    int walks = add(knowledge.walks());
    add(
        new Index(
            String.valueOf(knowledge.project().getFileName()),
            System.currentTimeMillis(),
            Arrays.stream(LineState.values())
                .map(state -> new State(state.name(), state.label, state.meaning))
                .toList(),
            fileEntries,
            testEntries,
            knowledge.drops(),
            knowledge.conflicts(),
            knowledge.check(),
            knowledge.golden(),
            walks,
            knowledge.walks().stream().mapToInt(walk -> walk.faults().size()).sum(),
            knowledge.warnings()));
    // Browsers hash these after they have turned CRLF into LF.
    String style = Scripts.read(Page.class, "report.css").replace("\r", "");
    String script = Scripts.bundle(Page.class, "main.js").replace("\r", "");
    return OPENING + FRAME.formatted(sha256(style), sha256(script), style, parts, script);
  }

  private int add(Object data) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      json.writeValue(out, data);
    }
    parts.append("<script type=\"application/gzip\">");
    parts.append(Base64.getEncoder().encodeToString(bytes.toByteArray())).append("</script>\n");
    return partCount++;
  }

  private static long count(List<FileReport.Line> lines, LineState state) {
    return lines.stream().filter(line -> line.state() == state).count();
  }

  private static String sha256(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has it", e);
    }
  }
}
