package bank;

/** A library that reads a property where the agent does not listen. */
public class Fees {
  public static int cents() {
    return Integer.parseInt(System.getProperty("bank.fee"));
  }
}
