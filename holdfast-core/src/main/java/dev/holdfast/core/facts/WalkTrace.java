package dev.holdfast.core.facts;

import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.program.ClassFiles;
import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.worker.protocol.Message;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * The code that the last walk of a console program, or of a recorded server, reached.
 *
 * @param name the walk in words
 * @param checksums of the included classes as they were, by binary name
 */
public record WalkTrace(
    String name, List<String> classPath, Map<String, Long> checksums, Ids slots) {
  /** Gathers a trace from the workers' messages. */
  public static final class Keeper {
    private final ClassIndex classes;
    private final Map<String, Long> checksums;
    private final Set<Long> slots = new HashSet<>();

    public Keeper(ClassIndex classes, Predicate<String> included) throws IOException {
      this.classes = classes;
      checksums = ClassFiles.checksums(classes, included);
    }

    public void take(Message message) {
      if (message instanceof Message.Visited visited) {
        LongStream.of(visited.slots).forEach(slots::add);
      }
    }

    public void save(String name, WorkFolder work) throws IOException {
      List<String> classPath =
          classes.classPath().stream().map(entry -> entry.toAbsolutePath().toString()).toList();
      Ids ids = Ids.of(slots.stream().mapToLong(id -> id));
      new Facts(work).add(new WalkTrace(name, classPath, checksums, ids), name);
    }
  }
}
