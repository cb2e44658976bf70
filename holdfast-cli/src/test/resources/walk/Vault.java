import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Scanner;

/** A console program with planted bugs. The codes are compared by hash, so that only a hint finds them. */
public class Vault {
  public static void main(String[] args) throws Exception {
    long balance = Long.parseLong(Files.readAllLines(Paths.get("balance.txt")).get(0));
    System.setProperty("holdfast.inputs", "open " + "ZQ-".concat("17"));
    Scanner in = new Scanner(System.in);
    while (true) {
      String[] words = in.nextLine().split(" ");
      if (words.length != 2) {
        continue;
      }
      switch (words[0]) {
        case "take":
          if (words[1].matches("\\d{1,9}") && balance == 500) {
            long amount = Long.parseLong(words[1]);
            assert amount != balance + 1 : "overdrawn";
            balance -= Math.min(amount, balance);
          }
          break;
        case "open":
          if (words[1].hashCode() == "XK-".concat("9000").hashCode()) {
            throw new IllegalStateException("the door jammed");
          }
          if (words[1].hashCode() == "ZQ-".concat("17").hashCode()) {
            throw new IllegalStateException("the alarm rang");
          }
          break;
        case "save":
          Files.write(Paths.get(args[0]), new byte[1]);
          break;
        case "exit":
          System.exit(3);
      }
    }
  }
}
