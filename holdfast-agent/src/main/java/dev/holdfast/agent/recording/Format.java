package dev.holdfast.agent.recording;

import java.util.zip.CRC32;

/** The layout of a recording, which docs/agent.md describes. */
final class Format {
  static final String MAGIC = "HOLDFAST";
  static final int VERSION = 2;

  /** The first version with coverage records, and with the work time in progress records. */
  static final int COVERAGE_VERSION = 2;

  /** Kind, length, the payload's checksum, and a checksum of those three. */
  static final int RECORD_HEAD = 13;

  static final int MAX_RECORD_BYTES = 8 << 20;

  /** Once a file is this long, no more captures are added to it. */
  static final int MAX_FILE_BYTES = 64 << 20;

  static final int LAUNCH = 1;
  static final int RULES = 2;
  static final int CODE_SOURCES = 3;
  static final int CLASSES = 4;
  static final int FAILURES = 5;
  static final int PROGRESS = 6;
  static final int CAPTURE = 7;
  static final int MAIN_ANSWERS = 8;
  static final int COVERAGE = 9;

  private Format() {}

  static int checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
