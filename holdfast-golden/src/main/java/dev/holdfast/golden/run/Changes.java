package dev.holdfast.golden.run;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Tells which files a case touched, in a time that does not grow with the size of its folder. */
final class Changes implements Closeable {
  /** Elsewhere the JDK polls every few seconds, or does not keep events in order. */
  static final boolean ARE_REPORTED = System.getProperty("os.name").equals("Linux");

  private final WatchService watcher;
  private final Path marker;
  private final WatchKey markerKey;

  /** The marker is a file that nothing else makes, in a folder where nothing else is made. */
  Changes(Path marker) throws IOException {
    this.marker = marker;
    watcher = marker.getFileSystem().newWatchService();
    markerKey = requireNonNull(marker.getParent()).register(watcher, ENTRY_CREATE);
  }

  void watch(Path folder) throws IOException {
    folder.register(watcher, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
  }

  /** The paths touched since the last call, or empty if there were too many to follow. */
  Optional<Set<Path>> take() throws IOException, InterruptedException {
    // Events arrive late but in order, so the marker's event follows all of the case's.
    Files.delete(Files.createFile(marker));
    Set<Path> touched = new HashSet<>();
    boolean complete = true;
    boolean caughtUp = false;
    for (WatchKey key = watcher.take();
        key != null;
        key = caughtUp ? watcher.poll() : watcher.take()) {
      for (WatchEvent<?> event : key.pollEvents()) {
        if (!(event.context() instanceof Path name)) {
          complete = false;
        } else if (key != markerKey) {
          touched.add(((Path) key.watchable()).resolve(name));
        }
      }
      key.reset();
      caughtUp |= key == markerKey;
    }
    return complete ? Optional.of(touched) : Optional.empty();
  }

  @Override
  public void close() throws IOException {
    watcher.close();
  }
}
