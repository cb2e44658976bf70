package app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Neither included nor the main class, so a replay reads the file as it is then. */
final class Config {
  static long readTimeoutMillis() throws IOException {
    return Long.parseLong(Files.readAllLines(Paths.get("timeout.txt")).get(0));
  }
}
