package dev.holdfast.core.shard;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.Version;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.workers.StoredMessages;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/**
 * What one shard found.
 *
 * @param words the command, without the options that may differ between shards
 * @param inputs a fingerprint of what all shards must have started from
 * @param finished false if it was interrupted
 */
public record ShardFile(
    List<String> words, Shard shard, long inputs, boolean finished, List<Serializable> items)
    implements Serializable {
  static final String ENDING = ".shard";
  private static final String HEADER = "holdfast shard 1, " + Version.OF_HOLDFAST;

  public String command() {
    return words.get(0);
  }

  public <T> List<T> items(Class<T> type) {
    return items.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** Where the shards of a project are kept. */
  public static Path folderIn(WorkFolder work) {
    return work.root().resolve("shards");
  }

  static ShardFile read(Path file) {
    String nextMove = "Delete it, and run that shard again.";
    try {
      return StoredMessages.read(file, HEADER, ShardFile.class)
          .orElseThrow(
              () -> new BadInput(file + " is from another version of Holdfast.", nextMove));
    } catch (IOException e) {
      throw new BadInput("Cannot read the shard " + file + " (" + e + ").", nextMove, e);
    }
  }

  void write(Path file) {
    StoredMessages.write(file, HEADER, this);
  }
}
