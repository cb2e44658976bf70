package dev.holdfast.worker.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Deletes folders in whatever state the code under test left them. Links are never followed. */
public final class FileTrees {
  private FileTrees() {}

  public static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      deleteContents(path);
    }
    Files.deleteIfExists(path);
  }

  public static void deleteContents(Path folder) throws IOException {
    File permissions = folder.toFile();
    permissions.setReadable(true);
    permissions.setWritable(true);
    permissions.setExecutable(true);
    for (Path child : children(folder)) {
      delete(child);
    }
  }

  public static List<Path> children(Path folder) throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      entries.forEach(children::add);
    }
    return children;
  }
}
