package dev.holdfast.walk;

import dev.holdfast.core.WorkFolder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;

/** Names the files of findings, so that one fault keeps one name from run to run. */
public final class FindingFiles {
  private static final int LONGEST_SLUG = 48;

  private FindingFiles() {}

  /**
   * A file in the work folder, named by the fault's words and by a hash of what tells it from
   * others.
   */
  public static Path pathFor(WorkFolder work, String words, String identity, String extension) {
    String slug = words.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    slug = slug.substring(0, Math.min(slug.length(), LONGEST_SLUG)).replaceAll("^-|-$", "");
    String name =
        (slug.isEmpty() ? "" : slug + "-") + HexFormat.of().toHexDigits(identity.hashCode());
    return work.root().resolve("findings").resolve(name + extension);
  }
}
