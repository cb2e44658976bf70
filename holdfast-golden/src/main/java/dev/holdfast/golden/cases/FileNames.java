package dev.holdfast.golden.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;

/**
 * File names as UTF-8. Under the C locale, usual in CI, only a URI carries them into Java whole.
 */
public final class FileNames {
  private FileNames() {}

  public static String of(Path file) {
    String name = String.valueOf(file.getFileName());
    if (isAscii(name) && name.indexOf('?') < 0) {
      return name;
    }
    String[] parts = file.toUri().getPath().split("/");
    return parts[parts.length - 1];
  }

  static Path resolve(Path folder, String name) {
    if (isAscii(name)) {
      return folder.resolve(name);
    }
    return Path.of(URI.create(folder.toUri() + URLEncoder.encode(name, UTF_8).replace("+", "%20")));
  }

  public static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return false;
      }
    }
    return true;
  }
}
