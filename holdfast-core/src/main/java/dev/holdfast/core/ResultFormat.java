package dev.holdfast.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The formats of the files that options name as output, and how to recognize Holdfast's own. */
public enum ResultFormat {
  JSON("a JSON result file", "\\{\\s*\"version\"\\s*:\\s*\\d+,") {
    @Override
    boolean matchesBody(Path file) throws IOException {
      JsonNode root = parseJson(file);
      return root.path("summary").isObject()
          && (hasArrays(root, "results", "problems", "warnings")
              || hasArrays(root, "findings", "notes")
              || hasArrays(root, "files", "conflicts", "dropped"));
    }
  },
  JUNIT_XML(
      "a JUnit XML result file",
      "<\\?xml version=\"1.0\" encoding=\"UTF-8\"\\?>\\R<testsuite name=\"[^\"]*\" tests=\"\\d+\""
          + " failures=\"\\d+\" errors=\"\\d+\" skipped=\"\\d+\" time=\"[\\d.]+\">"),
  TAP("a TAP result file", "TAP version 13\\R") {
    @Override
    boolean matchesBody(Path file) throws IOException {
      List<String> lines = Files.readAllLines(file, ISO_8859_1);
      return lines.get(lines.size() - 1).matches("1\\.\\.\\d+")
          && lines.subList(1, lines.size() - 1).stream()
              .allMatch(Pattern.compile(TAP_LINE, Pattern.DOTALL).asMatchPredicate());
    }
  },
  HTML_REPORT("a report", "<!doctype html>\\R<!-- Written by holdfast report\\. -->"),
  REPLIES("a replies file", "\\{\\s*\"version\"\\s*:\\s*\\d+,\\s*\"kind\"\\s*:\\s*\"replies\"");

  private static final int HEADER_BYTES = 1024;
  private static final String TAP_LINE =
      "(not )?ok \\d+ - .*|# .*|  (---|\\.\\.\\.|(verdict|message|detail): .*)";

  private final String description;
  private final String headerRegex;

  ResultFormat(String description, String headerRegex) {
    this.description = description;
    this.headerRegex = headerRegex;
  }

  /**
   * Throws {@link BadInput} unless {@code file} can be written, and is absent, empty or Holdfast's
   * own output in this format.
   *
   * @param optionName the option that named the file, for the error message
   */
  public void requireReplaceable(Path file, String optionName) {
    if (Files.isDirectory(file)) {
      throw new BadInput(file + " is a directory.", "Give " + optionName + " the name of a file.");
    }
    try {
      if (Files.exists(file) && !isEmptyOrOwnOutput(file)) {
        throw new BadInput(
            file + " exists, and is not " + description + " that Holdfast wrote.",
            "Give " + optionName + " another file, or delete this one.");
      }
    } catch (IOException e) {
      throw new BadInput(
          "Cannot read " + file + " to check that it is " + description + " (" + e + ").",
          "Give " + optionName + " another file.",
          e);
    }
    AtomicFiles.requireWritableFolder(file.toAbsolutePath().resolveSibling("."));
  }

  boolean matchesBody(Path file) throws IOException {
    return true;
  }

  private boolean isEmptyOrOwnOutput(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    String header;
    try (InputStream in = Files.newInputStream(file)) {
      header = new String(in.readNBytes(HEADER_BYTES), ISO_8859_1);
    }
    return header.isEmpty()
        || (Pattern.compile(headerRegex).matcher(header).lookingAt() && matchesBody(file));
  }

  private static JsonNode parseJson(Path file) throws IOException {
    ObjectMapper mapper = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    try {
      return mapper.readTree(file.toFile());
    } catch (JsonProcessingException malformed) {
      return mapper.missingNode();
    }
  }

  private static boolean hasArrays(JsonNode root, String... fieldNames) {
    return List.of(fieldNames).stream().allMatch(name -> root.path(name).isArray());
  }
}
