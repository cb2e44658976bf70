package lib;

import java.io.File;
import java.io.IOException;

public final class Marker {
  /** False in the real run, and true in its replay. */
  public static boolean checkAndCreate() throws IOException {
    return !new File("marker").createNewFile();
  }
}
