package dev.holdfast.worker.carve;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Locates a run's working directory, also after its recording was copied elsewhere. */
public final class WorkingDirectory {
  private WorkingDirectory() {}

  /**
   * The recorded directory if it exists. Otherwise the subdirectory of {@code projectDirectory}
   * that matches the longest suffix of {@code recordedPath}, or {@code projectDirectory} itself.
   */
  public static Path locate(String recordedPath, Path projectDirectory) {
    File recorded = new File(recordedPath);
    if (recorded.isAbsolute() && recorded.isDirectory()) {
      return recorded.toPath();
    }
    // The recording may come from another operating system.
    List<String> names = Arrays.asList(recordedPath.split("[/\\\\]+"));
    for (int start = 1; start < names.size(); start++) {
      File candidate =
          new File(projectDirectory.toFile(), String.join("/", names.subList(start, names.size())));
      // A project often has a subdirectory of its own name, such as a module.
      boolean isProjectItself = projectDirectory.endsWith(names.get(names.size() - 1));
      if (candidate.isDirectory() && !isProjectItself) {
        return candidate.toPath();
      }
    }
    return projectDirectory;
  }
}
