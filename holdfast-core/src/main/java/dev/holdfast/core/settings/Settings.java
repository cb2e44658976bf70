package dev.holdfast.core.settings;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.NearNames;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The nearest holdfast.toml. Its top level says what to record; each other command has a table,
 * which it reads into a record of its own.
 */
public final class Settings {
  public static final String FILE_NAME = "holdfast.toml";

  private static final Set<String> SECTIONS =
      Set.of("check", "diff", "explore", "golden", "report", "walk");

  private static final int MOST_KILOBYTES = 256;

  /** In lines. Past it, a message names a line within the value and not its first. */
  private static final int LONGEST_VALUE = 200;

  private final Path folder;
  private final String text;
  private final TomlMapper mapper;
  private final ObjectNode tree;
  private final RecordSettings record;

  private Settings(Path folder, String text) {
    this.folder = folder;
    this.text = text;
    mapper = SettingTypes.mapper(folder);
    tree = parse();
    record = bind(tree.deepCopy().without(SECTIONS), JsonPointer.empty(), RecordSettings.class);
  }

  /** Looks in the working folder and above it. With no file, every setting is absent. */
  public static Settings find(Path workingFolder) {
    Path folder = folderAround(workingFolder);
    Path file = folder.resolve(FILE_NAME);
    return new Settings(folder, Files.isRegularFile(file) ? read(file) : "");
  }

  /** The same as {@code find(workingFolder).folder()}, without the cost of reading TOML. */
  public static Path folderAround(Path workingFolder) {
    Path start = workingFolder.toAbsolutePath().normalize();
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve(FILE_NAME))) {
        return folder;
      }
    }
    return start;
  }

  /** The project's folder: the one that holds the file, or else the working folder. */
  public Path folder() {
    return folder;
  }

  public RecordSettings record() {
    return record;
  }

  /** The rules. A command's own includes replace the file's; its excludes add to the file's. */
  public Rules rules(List<String> includes, List<String> excludes) {
    return new RulesReader(this).read(includes, excludes);
  }

  /**
   * Reads the table {@code [name]} into a record. The component {@code maxSteps} is the key {@code
   * max-steps}. An absent list or map is empty and any other absent key is null (or 0, or false). A
   * Path is resolved against {@link #folder}; a Duration is written like "30s".
   */
  public <T extends Record> T section(String name, Class<T> type) {
    JsonNode table = tree.has(name) ? tree.get(name) : JsonNodeFactory.instance.objectNode();
    return bind(table, JsonPointer.empty().appendProperty(name), type);
  }

  /** An error that names the line of a key, given as a JSON pointer such as "/walk/avoid/0". */
  public BadInput reject(String pointer, String problem, String nextMove) {
    return new BadInput(place(lineOf(JsonPointer.compile(pointer))) + problem, nextMove);
  }

  private static String read(Path file) {
    try {
      if (Files.size(file) > MOST_KILOBYTES << 10) {
        throw new BadInput(
            file + " is larger than " + MOST_KILOBYTES + " KB.", "Shorten its lists with globs.");
      }
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new BadInput(file + " is not UTF-8 text.", "Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new BadInput("Cannot read " + file + ": " + e, "Check its permissions.", e);
    }
  }

  private ObjectNode parse() {
    try {
      return (ObjectNode) mapper.readTree(text);
    } catch (JsonProcessingException e) {
      throw new BadInput(
          place(lineOf(e)) + "this is not valid TOML (" + e.getOriginalMessage() + ").",
          "Write each setting once, as key = value, with text in straight quotes.",
          e);
    }
  }

  private <T> T bind(JsonNode table, JsonPointer at, Class<T> type) {
    try {
      return mapper.treeToValue(table, type);
    } catch (JsonMappingException e) {
      throw explain(e, at);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  private BadInput explain(JsonMappingException failure, JsonPointer table) {
    JsonPointer at = table;
    String key = table.getMatchingProperty();
    for (JsonMappingException.Reference step : failure.getPath()) {
      if (step.getFieldName() != null) {
        key = step.getFieldName();
        at = at.appendProperty(key);
      } else if (tree.at(at).isArray()) {
        at = at.appendIndex(step.getIndex());
      }
    }
    if (failure instanceof UnrecognizedPropertyException unknown) {
      Set<String> known = new TreeSet<>(at.head().matches() ? SECTIONS : Set.of());
      unknown.getKnownPropertyIds().forEach(id -> known.add(id.toString()));
      List<String> near = NearNames.to(unknown.getPropertyName(), known);
      return reject(
          at.toString(),
          "there is no setting \"" + key + "\".",
          near.isEmpty()
              ? "The settings here are: " + String.join(", ", known) + "."
              : "Did you mean \"" + near.get(0) + "\"?");
    }
    Class<?> wanted = failure instanceof MismatchedInputException m ? m.getTargetType() : null;
    return reject(
        at.toString(),
        key + " cannot be " + tree.at(at) + ".",
        "Give it " + SettingTypes.describe(wanted) + ".");
  }

  /** The parser keeps no positions, so this looks for the longest start that lacks the key. */
  private int lineOf(JsonPointer key) {
    List<String> lines = text.lines().toList();
    int lacking = 0;
    for (int having = lines.size(); having - lacking > 1; ) {
      int middle = (lacking + having) / 2;
      if (validStart(lines, middle).tree().at(key).isMissingNode()) {
        lacking = middle;
      } else {
        having = middle;
      }
    }
    return validStart(lines, lacking).lines() + 1;
  }

  /** The line where the setting begins that the parser stumbled over, there or a little later. */
  private int lineOf(JsonProcessingException mistake) {
    List<String> lines = text.lines().toList();
    int noticed = mistake.getLocation() == null ? 0 : mistake.getLocation().getLineNr();
    return validStart(lines, Math.min(noticed, lines.size() - 1)).lines() + 1;
  }

  private record Start(int lines, JsonNode tree) {}

  /** The longest start of the file, of at most so many lines, that does not end inside a value. */
  private Start validStart(List<String> lines, int most) {
    for (int count = most; count > 0 && count > most - LONGEST_VALUE; count--) {
      try {
        return new Start(count, mapper.readTree(String.join("\n", lines.subList(0, count))));
      } catch (JsonProcessingException e) {
        // This start ends inside a value, or holds the mistake.
      }
    }
    return new Start(Math.max(0, most - LONGEST_VALUE), mapper.createObjectNode());
  }

  private String place(int line) {
    return folder.resolve(FILE_NAME) + ", line " + line + ": ";
  }
}
