package bank;

public interface Gateway {
  int balance(String customer);

  int limit(String customer);

  /** Neither its name nor its type says that this is a command. */
  boolean refund(String customer, int cents);
}
