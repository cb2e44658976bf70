package dev.holdfast.core.findings;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.settings.SecretMasker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** One finding as JSON: a version, a kind that says what replays it, and that kind's own fields. */
public final class ReplayFile {
  private static final int FIRST_VERSION = 1;
  private static final int FIRST_VERSION_WITH_REFERENCES = 2;
  private static final int LATEST_VERSION = 2;
  private static final int MOST_MEGABYTES = 16;
  private static final String NEXT_MOVE = "Name a file that Holdfast saved with a finding.";
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .defaultPropertyInclusion(JsonInclude.Value.ALL_NON_NULL)
          .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
          .build();

  private final Path file;
  private final JsonNode root;

  private ReplayFile(Path file, JsonNode root) {
    this.file = file;
    this.root = root;
  }

  public static void write(Path file, String kind, Record body) {
    write(file, kind, FIRST_VERSION, body);
  }

  /** For a kind whose fields have changed since the first version. */
  public static void write(Path file, String kind, int version, Record body) {
    ObjectNode root = MAPPER.createObjectNode().put("version", version).put("kind", kind);
    root.setAll(MAPPER.<ObjectNode>valueToTree(body));
    SecretMasker masker = SecretMasker.forDirectory(Path.of(""));
    if (new SecretReferences(masker, SecretMasker.getReferableVariables()).removeSecrets(root)) {
      root.put("version", Math.max(version, FIRST_VERSION_WITH_REFERENCES));
    }
    AtomicFiles.write(file, root.toPrettyString() + "\n");
  }

  public static ReplayFile read(Path file) {
    JsonNode root;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(MOST_MEGABYTES << 20);
      if (in.read() >= 0) {
        throw new BadInput(
            file + " is larger than " + MOST_MEGABYTES + " MB, which no replay file is.",
            NEXT_MOVE);
      }
      root = MAPPER.readTree(content);
    } catch (JsonProcessingException e) {
      throw new BadInput(file + " is not JSON: " + e.getOriginalMessage(), NEXT_MOVE, e);
    } catch (IOException e) {
      throw new BadInput("Cannot read " + file + " (" + e + ").", NEXT_MOVE, e);
    }
    if (!root.path("kind").isTextual() || !root.path("version").isInt()) {
      throw new BadInput(file + " is not a replay file: it lacks a kind or a version.", NEXT_MOVE);
    }
    int version = root.path("version").asInt();
    if (version < FIRST_VERSION || version > LATEST_VERSION) {
      throw new BadInput(
          file + " has format " + version + "; this Holdfast reads up to " + LATEST_VERSION + ".",
          "Replay it with the Holdfast that wrote it, or search again.");
    }
    return new ReplayFile(
        file,
        version < FIRST_VERSION_WITH_REFERENCES
            ? root
            : SecretReferences.resolve(root, file, System.getenv()));
  }

  public Path path() {
    return file;
  }

  public String kind() {
    return root.path("kind").asText();
  }

  /** The kind's own fields. The record's constructor should reject what is missing. */
  public <T extends Record> T body(Class<T> type) {
    try {
      return MAPPER.treeToValue(root, type);
    } catch (JsonProcessingException e) {
      throw new BadInput(file + " is damaged: " + e.getOriginalMessage(), NEXT_MOVE, e);
    }
  }
}
