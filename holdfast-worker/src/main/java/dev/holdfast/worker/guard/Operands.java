package dev.holdfast.worker.guard;

import java.io.File;
import java.lang.reflect.Field;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AttributeView;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the operands of hooked methods, from fields: a File's getters may be the program's. */
final class Operands {
  private static final Class<?> PLAIN_PATH = FileSystems.getDefault().getPath("").getClass();
  private static final Field FILE_PATH = field(File.class, "path");

  /** In the modes of RandomAccessFile and ZipFile alike, the only bit that changes nothing. */
  private static final int READ_ONLY = 1;

  private Operands() {}

  /** The file that an operand stands for; null for one that the JDK is about to reject. */
  static @Nullable Path path(@Nullable Object operand) {
    if (operand instanceof File) {
      return path(get(FILE_PATH, operand));
    }
    if (operand instanceof String) {
      return parse((String) operand);
    }
    if (operand instanceof AttributeView) {
      Object file = get(operand, "file");
      boolean ofStream = operand.getClass().getName().contains("SecureDirectoryStream");
      return ofStream
          ? path(get(operand, "this$0"), file == null ? Paths.get("") : file)
          : path(file);
    }
    return PLAIN_PATH.isInstance(operand) ? (Path) operand : null;
  }

  /** The same, but relative to the folder of the object before it, if that is an open folder. */
  static @Nullable Path path(@Nullable Object before, @Nullable Object operand) {
    Path path = path(operand);
    if (path == null || !(before instanceof DirectoryStream)) {
      return path;
    }
    Object plainStream = get(before, "ds");
    Path folder = plainStream == null ? null : path(get(plainStream, "dir"));
    return folder == null ? null : folder.resolve(path);
  }

  static boolean opensToChange(@Nullable Object how) {
    if (how instanceof Set) {
      Set<?> options = (Set<?>) how;
      return options.contains(StandardOpenOption.WRITE)
          || options.contains(StandardOpenOption.APPEND)
          || options.contains(StandardOpenOption.DELETE_ON_CLOSE);
    }
    return how instanceof Integer && (Integer) how != READ_ONLY;
  }

  private static Path parse(String name) {
    try {
      return Paths.get(name);
    } catch (InvalidPathException e) {
      // java.io accepts names that java.nio does not. What matters here is the folder they are in.
      return Paths.get(name.replaceAll("[^ -~]|[<>\"|?*]", "_"));
    }
  }

  private static @Nullable Object get(Object owner, String name) {
    return get(field(owner.getClass(), name), owner);
  }

  private static @Nullable Object get(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Field field(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field;
        }
      }
    }
    throw Denials.deny("use " + owner.getName() + ", whose file cannot be told on this JVM");
  }
}
