package dev.holdfast.golden.run;

import dev.holdfast.core.ProcessTrees;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Ends the processes that were started in one scratch folder, and no others. */
final class ProcessTree {
  /** Children inherit it, which gives away those whose parents are gone. */
  private static final String MARK = "HOLDFAST_SCRATCH";

  private ProcessTree() {}

  static ProcessBuilder builderIn(Path folder) {
    ProcessBuilder builder = new ProcessBuilder().directory(folder.toFile());
    builder.environment().put("PWD", folder.toString());
    builder.environment().put(MARK, folder.toString());
    return builder;
  }

  static void end(Process process, Path folder) {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    // Through the handle, which leaves the output that is still in the pipes readable.
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    endOrphans(folder);
  }

  /** Finds them only where there is a /proc. Looks again, as one may have forked meanwhile. */
  static void endOrphans(Path folder) {
    Set<ProcessHandle> ended = new HashSet<>();
    List<ProcessHandle> found;
    do {
      found =
          ProcessTrees.findByVariable(MARK, folder.toString())
              .filter(process -> !ended.contains(process))
              .toList();
      found.forEach(ProcessHandle::destroyForcibly);
    } while (ended.addAll(found));
  }
}
