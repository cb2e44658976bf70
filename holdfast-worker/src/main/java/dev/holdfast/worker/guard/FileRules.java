package dev.holdfast.worker.guard;

import dev.holdfast.runtime.tape.Loggers;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which files the code may read and write. */
final class FileRules {
  /** What the JDK reads for itself; a denial there would break one of its classes for good. */
  private static final String[] SYSTEM_FILES = {
    "/dev/null",
    "/dev/random",
    "/dev/urandom",
    "/etc/mime.types",
    "/proc/cgroups",
    "/proc/self/cgroup",
    "/proc/self/mountinfo",
    "/sys/fs/cgroup"
  };

  private static final Path NULL_DEVICE = Paths.get("/dev/null");

  final ScratchFolder scratch =
      new ScratchFolder(RealPaths.ofTarget(Paths.get("").toAbsolutePath()));
  final Roots code = new Roots();

  /** Null while reads are not confined. */
  volatile @Nullable Roots readable;

  volatile boolean writesOnlyTemporaryFiles;
  volatile @Nullable FileListener listener;
  private final Path jdk;
  private volatile boolean knowsJdkLinks;

  FileRules() {
    Path home = Paths.get(System.getProperty("java.home"));
    jdk = home.endsWith("jre") ? home.resolve("..").normalize() : home;
    code.add(jdk);
    code.addAll(Arrays.asList(System.getProperty("java.class.path").split(File.pathSeparator)));
    code.addAll(Arrays.asList(SYSTEM_FILES));
  }

  /** The code is about to ask whether the path exists, or for its attributes. */
  void look(Path path) {
    scratch.reveal(path.toAbsolutePath());
  }

  void read(Path path) {
    Path named = path.toAbsolutePath();
    scratch.fetch(named);
    Roots allowed = readable;
    if ((allowed == null && listener == null) || Mode.current().unguarded) {
      return;
    }
    Path normal = named.normalize();
    if (!normal.startsWith(scratch.path()) && code.contain(normal)) {
      return;
    }
    Path real = RealPaths.ofTarget(named);
    if (!real.startsWith(scratch.path())) {
      if (isCode(real)) {
        return;
      }
      if (allowed != null && !allowed.contain(real)) {
        throw Denials.deny("read " + real);
      }
    }
    report(real, false);
  }

  /** The code is about to change a file's content or attributes. */
  void write(Path path) {
    Path named = path.toAbsolutePath();
    scratch.fetch(named);
    Path real = RealPaths.ofTarget(named);
    if (!real.equals(NULL_DEVICE)) {
      // Some calls act on a link itself, so a link from outside to inside does not count.
      Path entry = RealPaths.ofEntry(named);
      Path changed = entry.startsWith(scratch.path()) ? real : entry;
      change(changed, changed.startsWith(scratch.path()));
    }
  }

  void create(Path path) {
    look(path);
    Path entry = RealPaths.ofEntry(path.toAbsolutePath());
    change(entry, entry.startsWith(scratch.path()));
  }

  /** The code is about to delete or replace the folder entry, even if it is a link. */
  void delete(Path path) {
    scratch.fetch(path.toAbsolutePath());
    Path entry = RealPaths.ofEntry(path.toAbsolutePath());
    change(entry, entry.startsWith(scratch.path()) && !entry.equals(scratch.path()));
  }

  void moveAway(Path path) {
    delete(path);
    scratch.fetchTree(path.toAbsolutePath());
  }

  private void change(Path real, boolean allowed) {
    if (!Mode.current().unguarded) {
      if (!allowed) {
        throw Denials.deny("write " + real);
      }
      if (writesOnlyTemporaryFiles
          && !real.startsWith(scratch.path().resolve(ScratchFolder.TEMP))
          && !isLogOrCache(real)) {
        throw Denials.deny("write " + real.getFileName() + " in the working or home directory");
      }
      report(real, true);
    }
    if (allowed) {
      scratch.markWritten();
    }
  }

  /**
   * Whether any use of the code makes this write: a configured log, the JDK's font cache, or a
   * hidden file that a static initializer keeps in the home directory.
   */
  private boolean isLogOrCache(Path real) {
    Path home = scratch.path().resolve(ScratchFolder.HOME);
    boolean isHiddenInHome =
        real.startsWith(home) && home.relativize(real).toString().startsWith(".");
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String name = frame.getClassName();
      boolean isDirectHandler = name.startsWith("java.util.logging.FileHandler");
      if (name.startsWith("sun.font.")
          || (Loggers.owns(name) && !isDirectHandler)
          || (isHiddenInHome && frame.getMethodName().equals("<clinit>"))) {
        return true;
      }
    }
    return false;
  }

  private void report(Path real, boolean writes) {
    FileListener current = listener;
    if (current != null) {
      current.accessed(real, writes);
    }
  }

  private boolean isCode(Path real) {
    if (!knowsJdkLinks && !code.contain(real)) {
      // Linux distributions keep the JDK's settings and certificates elsewhere, behind links.
      try (Stream<Path> links = Files.find(jdk, 5, (file, about) -> about.isSymbolicLink())) {
        links.forEach(code::add);
      } catch (IOException | UncheckedIOException unreadable) {
        // What cannot be listed stays an ordinary file.
      }
      knowsJdkLinks = true;
    }
    return code.contain(real);
  }
}
