package dev.holdfast.core.facts;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.WorkFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The folder .holdfast/facts. A command adds a file and never reads one, so commands can run side
 * by side. A file is gzipped JSON: the format's version, and then one record.
 */
public final class Facts {
  /** Must also rise when slots or mutants are numbered another way. */
  private static final int VERSION = 1;

  private static final String SUFFIX = ".json.gz";

  private final Path folder;

  public Facts(WorkFolder work) {
    folder = work.root().resolve("facts");
  }

  /** Where the last run of a command is kept, in the format of its {@code --json}. */
  public Path verdictsOf(String command) {
    return folder.resolve(command + ".json");
  }

  /** Replaces any earlier record of this type and identity. */
  public void add(Record facts, String identity) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes, 1 << 16)) {
      new ObjectMapper().writeValue(out, List.of(VERSION, facts));
    }
    String name = prefix(facts.getClass()) + HexFormat.of().toHexDigits(identity.hashCode());
    AtomicFiles.write(folder.resolve(name + SUFFIX), bytes.toByteArray());
  }

  /**
   * The records of a type, oldest first.
   *
   * @param warn hears of each file that is left out
   */
  public <T extends Record> List<T> all(Class<T> type, Consumer<String> warn) throws IOException {
    ObjectMapper mapper =
        new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);
    List<T> records = new ArrayList<>();
    for (Path file : filesOf(type)) {
      try (InputStream in = new GZIPInputStream(Files.newInputStream(file), 1 << 16);
          JsonParser parser = mapper.createParser(in)) {
        parser.nextToken();
        if (parser.nextIntValue(0) == VERSION && parser.nextToken() != null) {
          records.add(parser.readValueAs(type));
        } else {
          warn.accept(file + " is from another version of Holdfast, and was left out.");
        }
      } catch (IOException e) {
        warn.accept(file + " is damaged, and was left out. Delete it.");
      }
    }
    return records;
  }

  private List<Path> filesOf(Class<?> type) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> String.valueOf(file.getFileName()).startsWith(prefix(type)))
          .sorted(Comparator.comparingLong(file -> file.toFile().lastModified()))
          .toList();
    }
  }

  private static String prefix(Class<?> type) {
    return type.getSimpleName() + "-";
  }
}
