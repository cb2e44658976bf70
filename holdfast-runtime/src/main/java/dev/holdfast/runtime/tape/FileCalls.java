package dev.holdfast.runtime.tape;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Redirects a path where it is used, and turns back the paths in the result, so that the program
 * sees only the names that it gave.
 */
final class FileCalls {
  private FileCalls() {}

  static Object[] before(
      @Nullable Source source, String method, Object[] values, boolean mayChange) {
    Redirect redirect = Redirect.current();
    if (source == null && redirect == null) {
      return values;
    }
    Object[] used = values.clone();
    for (int i = 0; i < values.length; i++) {
      Path named = path(method, values, i);
      if (named != null) {
        Path real =
            redirect == null
                ? named
                : mayChange ? redirect.locateToChange(named) : redirect.locate(named);
        if (source != null) {
          source.touching(named, real, use(method));
        }
        if (real != named) {
          used[i] = like(values[i], real);
        }
      } else if (redirect != null && values[i] instanceof FileVisitor) {
        used[i] = visitor(values[i], redirect, (Path) values[0]);
      }
    }
    return used;
  }

  static @Nullable Object after(@Nullable Object result, String method, Object[] values) {
    Redirect redirect = Redirect.current();
    if (redirect == null || result == null) {
      return result;
    }
    if (result instanceof String[]) {
      // The order of a listing differs between file systems, and a test's must not.
      Arrays.sort((String[]) result);
      return result;
    }
    for (int i = values.length - 1; i >= 0; i--) {
      Path named = path(method, values, i);
      if (named != null) {
        Path shown = method.equals("toRealPath") ? named.toAbsolutePath().normalize() : named;
        Object own =
            turnBack(
                result,
                method.startsWith("create")
                    ? redirect.locateToChange(named)
                    : redirect.locate(named),
                shown);
        if (method.startsWith("createTemp")) {
          redirect.locateToChange(pathOf(own));
        }
        return own;
      }
    }
    if (method.startsWith("createTemp")) {
      moveIn(redirect, pathOf(result));
    }
    return result;
  }

  private static Path pathOf(Object file) {
    return file instanceof File ? ((File) file).toPath() : (Path) file;
  }

  private static @Nullable Path path(String method, Object[] values, int index) {
    Object value = values[index];
    if (value instanceof Path) {
      return ((Path) value).getFileSystem() == FileSystems.getDefault() ? (Path) value : null;
    }
    boolean isName = value instanceof String && index == 0 && namesFile(method, values);
    try {
      if (isName) {
        return Paths.get((String) value);
      }
      return value != null && value.getClass() == File.class ? ((File) value).toPath() : null;
    } catch (InvalidPathException e) {
      return null;
    }
  }

  private static boolean namesFile(String method, Object[] values) {
    for (Object value : values) {
      if (value instanceof File || value instanceof Path) {
        return false;
      }
    }
    return method.equals("<init>");
  }

  private static FileUse use(String method) {
    if (method.startsWith("walk") || method.equals("find")) {
      return FileUse.DESCENDANTS;
    }
    if (method.startsWith("list") || method.equals("newDirectoryStream")) {
      return FileUse.CHILDREN;
    }
    for (String start : "exists notExists is can delete mkdir create lastMod set to".split(" ")) {
      if (method.startsWith(start)) {
        return FileUse.PRESENCE;
      }
    }
    return FileUse.CONTENT;
  }

  private static Object like(Object value, Path path) {
    if (value instanceof String) {
      return path.toString();
    }
    return value instanceof File ? path.toFile() : path;
  }

  private static Object turnBack(Object result, Path real, Path named) {
    if (result instanceof Path && ((Path) result).startsWith(real)) {
      return named.resolve(real.relativize((Path) result));
    }
    if (result instanceof File) {
      return ((Path) turnBack(((File) result).toPath(), real, named)).toFile();
    }
    if (result instanceof File[]) {
      return Stream.of((File[]) result)
          .sorted()
          .map(f -> turnBack(f, real, named))
          .toArray(File[]::new);
    }
    if (result instanceof Stream) {
      return ((Stream<?>) result).map(each -> turnBack(each, real, named));
    }
    return result instanceof DirectoryStream
        ? listing((DirectoryStream<?>) result, real, named)
        : result;
  }

  private static DirectoryStream<Path> listing(DirectoryStream<?> listing, Path real, Path named) {
    return new DirectoryStream<Path>() {
      @Override
      public Iterator<Path> iterator() {
        Set<Path> children = new TreeSet<>();
        listing.forEach(child -> children.add((Path) turnBack(child, real, named)));
        return children.iterator();
      }

      @Override
      public void close() throws IOException {
        listing.close();
      }
    };
  }

  private static Object visitor(Object visitor, Redirect redirect, Path start) {
    Path real = redirect.locate(start);
    return Proxies.of(
        FileVisitor.class,
        (method, arguments) -> {
          arguments[0] = turnBack(arguments[0], real, start);
          return Proxies.invoke(method, visitor, arguments);
        });
  }

  /** The JDK chose the folder of this empty file itself. */
  private static void moveIn(Redirect redirect, Path temporary) {
    try {
      Files.move(temporary, redirect.locate(temporary));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
