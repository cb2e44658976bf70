package dev.holdfast.core.shard;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.WorkFolder;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/** Whether a command does all of its work, does one shard of it, or joins what shards did. */
public sealed interface Split {
  /** The share of the work to do or to take in. */
  default Shard shard() {
    return Shard.ALL;
  }

  /** The command, without the options that may differ between shards. */
  List<String> words();

  /** One run that does everything. */
  record Whole() implements Split {
    @Override
    public List<String> words() {
      return List.of();
    }
  }

  /** A run that stores what it finds. */
  record Part(Shard shard, List<String> words) implements Split {
    public Path fileIn(WorkFolder work) {
      String name = "%s-%d-of-%d".formatted(words.get(0), shard.index() + 1, shard.count());
      return ShardFile.folderIn(work).resolve(name + ShardFile.ENDING);
    }

    /** Whether an earlier run finished this shard from the same inputs. */
    public boolean isDone(WorkFolder work, long inputs) {
      try {
        ShardFile earlier = ShardFile.read(fileIn(work));
        return earlier.finished() && earlier.inputs() == inputs;
      } catch (BadInput absentOrUnreadable) {
        return false;
      }
    }

    public void store(
        WorkFolder work, long inputs, boolean finished, List<? extends Serializable> items)
        throws IOException {
      new ShardFile(words, shard, inputs, finished, List.copyOf(items)).write(fileIn(work));
    }
  }

  /** A run that takes its findings from stored shards. */
  record Merge(ShardSet set) implements Split {
    @Override
    public List<String> words() {
      return set.first().words();
    }
  }
}
