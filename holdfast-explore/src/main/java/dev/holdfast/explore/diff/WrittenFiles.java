package dev.holdfast.explore.diff;

import dev.holdfast.worker.guard.FileTrees;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.guard.ScratchFolder;
import dev.holdfast.worker.host.Scratch;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/** Describes the files that a run left in the scratch directory. */
final class WrittenFiles {
  private static final String NONE = "none";

  /** The random part of a name from {@code createTempFile} or {@code createTempDirectory}. */
  private static final Pattern RANDOM_DIGITS = Pattern.compile("\\d{14,20}");

  /** The comment that {@code Properties.store} writes. */
  private static final Pattern DATE_COMMENT =
      Pattern.compile("(?m)^#\\w{3} \\w{3} \\d\\d \\d\\d:\\d\\d:\\d\\d \\S+ \\d{4}$");

  private WrittenFiles() {}

  /** Their relative paths and contents, sorted. */
  static String describeAll() {
    return Guards.scratch().wasWritten() ? Guards.unguarded(WrittenFiles::listFiles) : NONE;
  }

  private static String listFiles() throws IOException {
    Path root = Scratch.folder();
    List<String> entries = new ArrayList<>();
    addEntries(root, root, entries);
    Collections.sort(entries);
    return entries.isEmpty() ? NONE : String.join("; ", entries);
  }

  private static void addEntries(Path root, Path directory, List<String> entries)
      throws IOException {
    for (Path path : FileTrees.children(directory)) {
      String relative = root.relativize(path).toString().replace(File.separatorChar, '/');
      String name =
          RANDOM_DIGITS
              .matcher(relative)
              .replaceAll("<random>")
              .replace(ScratchFolder.TEMP, "<java.io.tmpdir>")
              .replace(ScratchFolder.HOME, "<user.home>");
      if (Files.isSymbolicLink(path)) {
        entries.add(name + " -> " + Sight.ofText(Files.readSymbolicLink(path).toString()));
      } else if (!Files.isReadable(path)) {
        entries.add(name + " (unreadable)");
      } else if (!Files.isDirectory(path)) {
        entries.add(name + ": " + describeContent(path));
      } else {
        if (!Paths.get(ScratchFolder.TEMP).startsWith(relative)
            && !relative.equals(ScratchFolder.HOME)) {
          entries.add(name + '/');
        }
        addEntries(root, path, entries);
      }
    }
  }

  /** An archive is described by its entries, because its headers hold timestamps. */
  private static String describeContent(Path file) throws IOException {
    StringJoiner entries = new StringJoiner(", ", "archive {", "}").setEmptyValue("");
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(file))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        entries.add(entry.getName() + ": " + Sight.describeBytes(zip, UnaryOperator.identity()));
      }
    } catch (ZipException | EOFException | IllegalArgumentException damagedArchive) {
      entries = new StringJoiner("");
    }
    if (entries.length() > 0) {
      return entries.toString();
    }
    try (InputStream content = Files.newInputStream(file)) {
      return Sight.describeBytes(content, text -> DATE_COMMENT.matcher(text).replaceAll("#<date>"));
    }
  }
}
