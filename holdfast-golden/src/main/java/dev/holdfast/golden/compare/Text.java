package dev.holdfast.golden.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;

/** Bytes as characters. What is not UTF-8 is read one character a byte, which loses nothing. */
record Text(String chars, Charset charset) {
  static Text of(byte[] bytes) {
    try {
      return new Text(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), UTF_8);
    } catch (CharacterCodingException e) {
      return new Text(new String(bytes, ISO_8859_1), ISO_8859_1);
    }
  }

  /** The same test as git's, which leaves the line ends of such a file alone. */
  boolean isBinary() {
    return chars.indexOf('\0') >= 0;
  }

  boolean isAscii() {
    return chars.chars().allMatch(c -> c < 128);
  }

  /** The last line is empty if the text ends in a line feed. */
  static List<String> lines(String text) {
    return List.of(text.split("\n", -1));
  }
}
