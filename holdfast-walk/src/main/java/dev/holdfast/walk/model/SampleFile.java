package dev.holdfast.walk.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;

/** The files that a walk uploads. None of the user's own is ever offered. */
public enum SampleFile {
  TEXT("sample.txt", "Two lines\nof plain text.\n".getBytes(UTF_8)),
  EMPTY("empty.txt", new byte[0]),
  JSON("sample.json", "{\"name\": \"Ada\", \"items\": [1, 2, 3]}\n".getBytes(UTF_8)),
  TABLE("sample.csv", "name,amount\nAda,3\nGrace,\n".getBytes(UTF_8)),
  PICTURE(
      "sample.png",
      Base64.getDecoder()
          .decode(
              "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="));

  private final String fileName;
  private final String base64;

  SampleFile(String fileName, byte[] content) {
    this.fileName = fileName;
    base64 = Base64.getEncoder().encodeToString(content);
  }

  public static Optional<SampleFile> named(String fileName) {
    return Stream.of(values()).filter(file -> file.fileName.equals(fileName)).findFirst();
  }

  public String fileName() {
    return fileName;
  }

  public String base64() {
    return base64;
  }

  String describe() {
    return " and choose a file such as " + fileName;
  }
}
