package dev.holdfast.worker.guard;

import java.nio.file.Path;

/** Hears of files that the program uses. Its own I/O is unguarded and is not reported to it. */
public interface FileListener {
  /**
   * Called, at times twice, before a file or folder is opened, listed, made, changed or removed.
   */
  void accessed(Path absolute, boolean writes);
}
