package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Notes what a file was like before the program used it, which is what a fixture must be. */
final class FileNotes {
  private static final int LARGEST_FILE = 1 << 20;

  private FileNotes() {}

  static void note(Noting noting, Path named, Path real, FileUse use) {
    Places places = Redirect.places();
    if (places.isInstalled(named)) {
      return;
    }
    if (noting.isNew("places")) {
      for (Answer place : places.toAnswers()) {
        noting.add(place.kind, place.key, place.value);
      }
    }
    try {
      note(noting, places, named, real, use);
    } catch (IOException | DirectoryIteratorException | SecurityException e) {
      // The program is about to meet the same trouble, and deals with it in its own way.
    }
  }

  private static void note(Noting noting, Places places, Path named, Path real, FileUse use)
      throws IOException {
    String name = places.name(named);
    if (noting.isFull() || !noting.isNew(use.name() + ' ' + name)) {
      return;
    }
    if (Files.isDirectory(real)) {
      noting.add(Kind.FOLDER, name, null);
      if (use == FileUse.CHILDREN || use == FileUse.DESCENDANTS) {
        noteChildren(noting, places, named, real, use);
      }
    } else if (Files.exists(real)) {
      noting.add(Kind.FILE, name, use == FileUse.CONTENT ? content(noting, real) : true);
    } else {
      noting.add(Kind.FILE, name, null);
      Path namedParent = named.toAbsolutePath().normalize().getParent();
      Path realParent = real.toAbsolutePath().normalize().getParent();
      if (namedParent != null && realParent != null) {
        note(noting, places, namedParent, realParent, FileUse.PRESENCE);
      }
    }
  }

  private static void noteChildren(Noting noting, Places places, Path named, Path real, FileUse use)
      throws IOException {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(real)) {
      for (Path child : children) {
        boolean descends = use == FileUse.DESCENDANTS && !Files.isSymbolicLink(child);
        Path namedChild = named.resolve(child.getFileName());
        note(noting, places, namedChild, child, descends ? use : FileUse.PRESENCE);
      }
    }
  }

  private static Object content(Noting noting, Path file) throws IOException {
    long size = Files.size(file);
    if (!Files.isRegularFile(file) || size > LARGEST_FILE) {
      return true;
    }
    noting.spend(size);
    // Closing a file gives up the program's locks on it, and lock files are empty.
    return size == 0 ? "" : Content.of(Files.readAllBytes(file));
  }
}
