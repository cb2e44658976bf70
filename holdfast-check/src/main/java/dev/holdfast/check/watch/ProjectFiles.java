package dev.holdfast.check.watch;

import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.project.Fingerprint;
import dev.holdfast.core.project.Project;
import dev.holdfast.core.project.SourceSet;
import io.methvin.watcher.DirectoryChangeEvent;
import io.methvin.watcher.DirectoryWatcher;
import io.methvin.watcher.visitor.FileTreeVisitor;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.helpers.NOPLogger;

/** Tells which files of a project have new content. Events only say where to look. */
final class ProjectFiles implements Closeable {
  /** An editor's save is several events. */
  private static final long QUIET_MILLIS = 15;

  private static final Pattern BUILD_FILE = Pattern.compile("pom\\.xml|.*\\.gradle(\\.kts)?");
  private static final Pattern IGNORED_FOLDER = Pattern.compile("\\.(?!mvn$).*|node_modules");
  private static final Pattern IGNORED_FILE =
      Pattern.compile(
          ".*(~|\\.sw.|\\.tmp|\\.iml|___jb_\\w+___)|#.*#|\\.#.*|4913|\\.(DS_Store|jqwik-database)");

  private final List<Path> roots = new ArrayList<>();
  private final List<Path> sourceRoots = new ArrayList<>();
  private final List<Path> resourceRoots = new ArrayList<>();
  private final List<Path> buildFolders;
  private final BlockingQueue<Path> events = new LinkedBlockingQueue<>();
  private final NavigableMap<String, Long> contents = new TreeMap<>();
  private final Map<Path, Boolean> changed = new HashMap<>();
  private final Set<Path> writtenByRuns = new HashSet<>();
  private final Consumer<String> say;
  private final DirectoryWatcher watcher;

  ProjectFiles(Project project, Consumer<String> say) throws IOException {
    this.say = say;
    buildFolders = project.modules().stream().map(BuildModule::buildFolder).toList();
    for (BuildModule module : project.modules()) {
      for (SourceSet set : module.sourceSets()) {
        set.sources().forEach(files -> sourceRoots.add(files.root()));
        set.resources().stream()
            .map(FileSet::root)
            .filter(root -> !root.equals(module.folder()))
            .forEach(resourceRoots::add);
      }
    }
    Stream.of(
            List.of(project.root()),
            project.modules().stream().map(BuildModule::folder).toList(),
            sourceRoots,
            resourceRoots)
        .flatMap(List::stream)
        .filter(root -> Files.isDirectory(root) && roots.stream().noneMatch(root::startsWith))
        .forEachOrdered(roots::add);
    watcher =
        DirectoryWatcher.builder()
            .paths(roots)
            .fileHashing(false)
            .fileTreeVisitor(this::walk)
            .logger(NOPLogger.NOP_LOGGER)
            .listener(this::hear)
            .build();
    var unused = watcher.watchAsync();
    look(roots);
    changed.clear();
  }

  private void hear(DirectoryChangeEvent event) {
    if (event.eventType() == DirectoryChangeEvent.EventType.OVERFLOW) {
      events.addAll(roots);
    } else {
      events.add(event.path());
    }
  }

  boolean isSource(Path file) {
    return file.toString().endsWith(".java") && sourceRoots.stream().anyMatch(file::startsWith);
  }

  /** Whether a source has been saved that no run has been started for. */
  synchronized boolean hasNewSource() {
    try {
      lookAtEvents();
      return changed.keySet().stream().anyMatch(this::isSource);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until some file has changed, and returns all that have. */
  Set<Path> awaitChanges() throws IOException, InterruptedException {
    do {
      List<Path> heard = new ArrayList<>();
      Path next = changed.isEmpty() ? events.take() : events.poll();
      // The count ends the wait if something writes without pause.
      for (int waits = 0; next != null && waits < 20; waits++) {
        heard.add(next);
        events.drainTo(heard);
        next = events.poll(QUIET_MILLIS, TimeUnit.MILLISECONDS);
      }
      if (next != null) {
        heard.add(next);
      }
      look(heard);
    } while (changed.isEmpty());
    Set<Path> all = Set.copyOf(changed.keySet());
    changed.clear();
    return all;
  }

  /**
   * Sets aside what the run itself wrote, or it would start the next one for ever: files that were
   * created during it, and those that started it and have changed yet again.
   */
  void afterRun(Set<Path> causes) throws IOException {
    lookAtEvents();
    look(causes);
    changed.forEach(
        (file, isNew) -> {
          if (!isInput(file)
              && (isNew || causes.contains(file))
              && writtenByRuns.add(file)
              && !isNew) {
            say.accept(
                file + " changes while the tests run. From now on it counts only between runs.");
          }
        });
    ignoreWhatRunsWrite();
  }

  private boolean isInput(Path file) {
    return isSource(file)
        || isNamed(file, BUILD_FILE)
        || resourceRoots.stream().anyMatch(file::startsWith);
  }

  void ignoreWhatRunsWrite() throws IOException {
    look(writtenByRuns);
    changed.keySet().removeAll(writtenByRuns);
    writtenByRuns.removeIf(file -> !Files.exists(file));
  }

  private void lookAtEvents() throws IOException {
    List<Path> heard = new ArrayList<>();
    events.drainTo(heard);
    look(heard);
  }

  private void look(Collection<Path> places) throws IOException {
    for (Path place : new HashSet<>(places)) {
      String below = place + place.getFileSystem().getSeparator();
      Set<Path> files = new HashSet<>();
      contents
          .subMap(below, below + Character.MAX_VALUE)
          .keySet()
          .forEach(known -> files.add(Path.of(known)));
      if (contents.containsKey(place.toString())) {
        files.add(place);
      }
      walk(place, folder -> {}, files::add);
      for (Path file : files) {
        Long now =
            Files.isRegularFile(file) && Files.isReadable(file) ? Fingerprint.of(file) : null;
        Long before =
            now == null ? contents.remove(file.toString()) : contents.put(file.toString(), now);
        if (!Objects.equals(before, now)) {
          changed.putIfAbsent(file, before == null);
        }
      }
    }
  }

  private void walk(Path start, FileTreeVisitor.Callback onFolder, FileTreeVisitor.Callback onFile)
      throws IOException {
    Files.walkFileTree(
        start,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            if (!roots.contains(folder)
                && (buildFolders.contains(folder) || isNamed(folder, IGNORED_FOLDER))) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            onFolder.call(folder);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (!isNamed(file, IGNORED_FILE)) {
              onFile.call(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path goneOrUnreadable, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private static boolean isNamed(Path path, Pattern names) {
    return names.matcher(String.valueOf(path.getFileName())).matches();
  }

  @Override
  public void close() throws IOException {
    watcher.close();
  }
}
