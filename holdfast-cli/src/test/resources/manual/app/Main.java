package app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

public class Main {
  public static void main(String[] arguments) throws Exception {
    System.out.print(Files.readString(Path.of(arguments[0])).toUpperCase(Locale.ROOT));
  }
}
