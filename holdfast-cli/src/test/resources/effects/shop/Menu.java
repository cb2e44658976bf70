package shop;

import java.util.Scanner;

public final class Menu {
  private static final Scanner INPUT = new Scanner(System.in);

  public static String askName() {
    return INPUT.nextLine().trim();
  }
}
