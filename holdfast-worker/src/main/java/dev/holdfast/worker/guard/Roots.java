package dev.holdfast.worker.guard;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Files and folders, each known by the name it was given and by its real name. */
final class Roots {
  private final Set<Path> roots = ConcurrentHashMap.newKeySet();

  Roots() {}

  Roots(Collection<Path> paths) {
    for (Path path : paths) {
      add(path);
    }
  }

  Roots addAll(Collection<String> names) {
    for (String name : names) {
      add(Paths.get(name));
    }
    return this;
  }

  void add(Path path) {
    roots.add(path.toAbsolutePath().normalize());
    roots.add(RealPaths.ofTarget(path.toAbsolutePath()));
  }

  boolean contain(Path absolute) {
    for (Path path = absolute; path != null; path = path.getParent()) {
      if (roots.contains(path)) {
        return true;
      }
    }
    return false;
  }
}
