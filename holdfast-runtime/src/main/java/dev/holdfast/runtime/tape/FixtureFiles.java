package dev.holdfast.runtime.tape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.stream.Stream;

/**
 * Stores a file's content in a resource, from which it is restored exactly even after Git has
 * converted the line ends. The resource's name has a hash of the content, which tells what they
 * were.
 */
public final class FixtureFiles {
  private static final String PLAIN = ".fixture";
  private static final String BASE64 = ".fixture64";

  private FixtureFiles() {}

  public static String getResourceName(String path, byte[] content) {
    return path.replaceAll(".*/|[^\\w.-]", "")
        + "-"
        + hashContent(content)
        + (hasMixedLineEnds(content) ? BASE64 : PLAIN);
  }

  /** A conversion of mixed line ends cannot be undone, so such content is encoded. */
  public static byte[] encode(byte[] content) {
    return hasMixedLineEnds(content)
        ? Base64.getMimeEncoder(76, new byte[] {'\n'}).encode(content)
        : content;
  }

  /** A resource that a user wrote or edited is returned as it is. */
  public static byte[] decode(String resourceName, byte[] stored) {
    if (resourceName.endsWith(BASE64)) {
      return Base64.getMimeDecoder().decode(stored);
    }
    String unix = new String(stored, ISO_8859_1).replace("\r\n", "\n");
    return Stream.of(unix, unix.replace("\n", "\r\n"))
        .map(text -> text.getBytes(ISO_8859_1))
        .filter(content -> resourceName.endsWith("-" + hashContent(content) + PLAIN))
        .findFirst()
        .orElse(stored);
  }

  /** Git leaves a file alone that has a NUL near its start. */
  private static boolean hasMixedLineEnds(byte[] content) {
    String text = new String(content, ISO_8859_1);
    return text.lastIndexOf('\0', 7999) < 0
        && text.contains("\r\n")
        && (text.replace("\r\n", "").contains("\n") || text.contains("\r\r\n"));
  }

  /** FNV-1a. Users' files have it in their names, so it must never change. */
  private static String hashContent(byte[] content) {
    long hash = 0xcbf29ce484222325L;
    for (byte character : Base64.getEncoder().encode(content)) {
      hash = (hash ^ character) * 0x100000001b3L;
    }
    return Long.toString(hash >>> 28, 36);
  }
}
