package dev.holdfast.core.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.zip.CRC32;

/** The first line of a written file, which shows in any clone whether someone has edited it. */
public final class Seal {
  private static final String START = "// Written by Holdfast";

  private Seal() {}

  static String onto(String body) {
    CRC32 checksum = new CRC32();
    checksum.update(body.getBytes(UTF_8));
    return START
        + " (format 1, checksum %08x), which leaves this file alone once you edit it.\n"
            .formatted(checksum.getValue())
        + body;
  }

  /** What follows the seal, with Unix line ends, if the file is as it was written. */
  public static Optional<String> open(String source) {
    // Git changes line ends on Windows, and that is no edit.
    String text = source.replace("\r\n", "\n");
    String body = text.substring(text.indexOf('\n') + 1);
    return onto(body).equals(text) ? Optional.of(body) : Optional.empty();
  }
}
