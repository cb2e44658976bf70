package depot;

import java.util.Scanner;

public class Prompt {
  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    boolean isOpen = false;
    while (input.hasNextLine()) {
      String line = input.nextLine();
      if (line.equals("open")) {
        isOpen = true;
      } else if (isOpen && line.equals("ship")) {
        throw new IllegalStateException("the door is open");
      }
    }
  }
}
