package shop;

import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Paths;

public final class Reports {
  public static void summarize(String orders) throws IOException {
    try (Writer summary = new FileWriter("summary.txt")) {
      summary.write(Files.readAllLines(Paths.get(orders)).size() + " orders\n");
    }
  }

  public static void archive(String log) {
    new File(log).renameTo(new File(log + ".bak"));
  }
}
