package dev.holdfast.core.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * 64 bits that tell contents apart; time stamps play no part. Two unrelated checksums, because they
 * run at the speed of memory and every jar of a project is read on every run.
 */
public final class Fingerprint {
  private final CRC32 high = new CRC32();
  private final CRC32C low = new CRC32C();

  public static long of(Path file) throws IOException {
    return new Fingerprint().addContent(file).value();
  }

  public Fingerprint add(byte[] bytes) {
    high.update(bytes);
    low.update(bytes);
    return this;
  }

  public Fingerprint add(String text) {
    return add((text + '\0').getBytes(UTF_8));
  }

  /** Adds the name and the content of each file. */
  public Fingerprint addFiles(Collection<FileSet> sets) throws IOException {
    for (FileSet set : sets) {
      for (Path file : set.files()) {
        add(file.toString()).addContent(file);
      }
    }
    return this;
  }

  private Fingerprint addContent(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] buffer = new byte[Math.min(in.available() + 1, 1 << 16)];
      for (int count; (count = in.read(buffer)) > 0; ) {
        high.update(buffer, 0, count);
        low.update(buffer, 0, count);
      }
      return add("");
    } catch (NoSuchFileException e) {
      return add("missing");
    }
  }

  public long value() {
    return high.getValue() << 32 | low.getValue();
  }
}
