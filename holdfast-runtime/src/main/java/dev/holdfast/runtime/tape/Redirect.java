package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Sends every file that rewritten code uses, on any thread, to its place under one folder. */
public final class Redirect implements AutoCloseable {
  private static volatile @Nullable Redirect current;

  private final TestScope scope = new TestScope();
  private final Path root;
  private final Places places;
  private final @Nullable Redirect previous;
  private final Set<Path> copied = Collections.synchronizedSet(new HashSet<>());

  private final List<Answer> fixtures;

  /** By their stand-ins; null until a file is used. */
  private @Nullable NavigableMap<String, Answer> unwritten;

  private volatile @Nullable Set<String> only;

  /** A fixture is written only once it, or a folder above it, is used. */
  public Redirect(Path root, Places places, List<Answer> fixtures) {
    this.root = root.toAbsolutePath().normalize();
    this.places = places;
    this.fixtures = fixtures;
    previous = current;
    Hub.count(previous, this);
    current = this;
  }

  /**
   * Sends under the folder only the files of these {@link Places names}, and those that get
   * changed.
   */
  public void limitTo(Set<String> names) {
    only = Collections.synchronizedSet(new HashSet<>(names));
  }

  static @Nullable Redirect current() {
    Redirect redirect = current;
    return redirect != null && redirect.scope.includesCurrentThread() ? redirect : null;
  }

  static Places places() {
    Redirect redirect = current();
    return redirect == null ? Places.Own.PLACES : redirect.places;
  }

  /** Where the file of this {@link Places name} really is. */
  public Path locate(String name) {
    return under(places.standIn(Paths.get(name)));
  }

  /** Makes a fixture from a FILE or FOLDER answer, and does nothing for others. */
  public void add(Answer answer) {
    if (answer.kind == Kind.FOLDER) {
      createFolders(locate(answer.key));
    } else if (answer.kind == Kind.FILE && answer.value != null) {
      Path file = locate(answer.key);
      createFolders(Objects.requireNonNull(file.getParent()));
      try {
        Files.write(file, Content.bytes(answer.value));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** The names of all files, and of empty folders with a slash at the end, in order. */
  public List<String> names() {
    prepare("/");
    Set<String> names = new TreeSet<>();
    collect(root.toFile(), "", names);
    names.removeAll(Arrays.asList("./", Places.HOME + '/', Places.TEMPORARY + '/'));
    return new ArrayList<>(names);
  }

  @Override
  public void close() {
    if (current == this) {
      Hub.count(this, previous);
      current = previous;
    }
  }

  /** A real file, even one of the program's own resources, is copied in first and stays in. */
  Path locateToChange(Path path) {
    if (!path.isAbsolute() || path.normalize().startsWith(root) || path.startsWith("/dev")) {
      return locate(path);
    }
    Set<String> names = only;
    String name = places.name(path);
    Path copy = under(places.standIn(path));
    if (isResource(path) && copied.add(copy)) {
      copyIn(path, copy);
    } else if (names != null && name.startsWith("/") && !names.contains(name)) {
      if (Files.isDirectory(path)) {
        createFolders(copy);
        return copy;
      }
      names.add(name);
      copyIn(path, copy);
    }
    return locate(path);
  }

  Path locate(Path path) {
    if (path.isAbsolute() && path.normalize().startsWith(root)) {
      prepare("/" + Places.slashed(root.relativize(path.normalize())));
      return path;
    }
    Set<String> names = only;
    String name = names == null ? "" : places.name(path);
    if (names != null && !names.contains(name)) {
      // The recorded working folder is now this JVM's.
      return path.isAbsolute() && !name.startsWith("/") && !places.isInstalled(path)
          ? Paths.get(name).toAbsolutePath().normalize()
          : path;
    }
    Path located = under(places.standIn(path));
    return isResource(path) && !copied.contains(located) ? path : located;
  }

  private boolean isResource(Path path) {
    return path.isAbsolute() && places.isInstalled(path) && Files.isRegularFile(path);
  }

  private synchronized void prepare(String standIn) {
    NavigableMap<String, Answer> waiting = unwritten == null ? indexed() : unwritten;
    unwritten = waiting;
    String parent = standIn.substring(0, Math.max(0, standIn.lastIndexOf('/')));
    if (waiting.containsKey(parent) || !below(waiting, parent).isEmpty()) {
      createFolders(placeOf(parent));
    }
    Map<String, Answer> below = below(waiting, standIn.equals("/") ? "" : standIn);
    List<Answer> due = new ArrayList<>(below.values());
    below.clear();
    Optional.ofNullable(waiting.remove(standIn)).ifPresent(due::add);
    due.forEach(this::add);
  }

  private NavigableMap<String, Answer> indexed() {
    NavigableMap<String, Answer> latest = new TreeMap<>();
    for (String standIn : new String[] {Places.WORKING, Places.HOME, Places.TEMPORARY}) {
      latest.put(standIn, new Answer(Kind.FOLDER, standIn, null));
    }
    for (Answer fixture : fixtures) {
      if (fixture.kind == Kind.FILE || fixture.kind == Kind.FOLDER) {
        latest.put(places.standIn(Paths.get(fixture.key)), fixture);
      }
    }
    latest.values().removeIf(fixture -> fixture.kind == Kind.FILE && fixture.value == null);
    return latest;
  }

  private static Map<String, Answer> below(NavigableMap<String, Answer> all, String folder) {
    return all.subMap(folder + '/', folder + (char) ('/' + 1));
  }

  private Path under(String standIn) {
    prepare(standIn);
    return placeOf(standIn);
  }

  private Path placeOf(String standIn) {
    // A drive's colon cannot be part of a name.
    String relative = File.separatorChar == '\\' ? standIn.replace(":", "") : standIn;
    return root.resolve(relative.replaceFirst("^/+", ""));
  }

  private void collect(File file, String standIn, Set<String> names) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null && children.length > 0) {
      for (File child : children) {
        collect(child, standIn + '/' + child.getName(), names);
      }
    } else if (!copied.contains(file.toPath())) {
      names.add(Places.shorten(standIn) + (children == null ? "" : "/"));
    }
  }

  /** Its folder comes along, if that is there, even when the file is not. */
  private static void copyIn(Path real, Path copy) {
    if (real.getParent() != null && Files.isDirectory(real.getParent())) {
      createFolders(Objects.requireNonNull(copy.getParent()));
    }
    try {
      if (Files.isRegularFile(real)) {
        Files.copy(real, copy, StandardCopyOption.REPLACE_EXISTING);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void createFolders(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
