package depot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

public class Freight {
  public static int computeFee(int kilograms) {
    return kilograms > 30 ? 900 : 450;
  }

  public static char getZone(String postcode) {
    return postcode.charAt(0);
  }

  public static void countParcels(String fileName) throws IOException {
    System.out.println(Files.readAllLines(Paths.get(fileName)).size() + " parcels");
  }
}
