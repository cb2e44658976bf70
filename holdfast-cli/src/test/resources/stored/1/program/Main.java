import till.Till;

public class Main {
  public static void main(String[] args) {
    Till till = new Till(country -> country.equals(args[0]) ? 19 : 0);
    till.scan(250);
    till.scan(410);
    try {
      till.scan(-1);
    } catch (IllegalArgumentException refused) {
      System.out.println(refused.getMessage());
    }
    System.out.println(till.total("DE") + " " + Till.receipt());
  }
}
