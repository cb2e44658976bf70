package bank;

public interface Ledger {
  void post(Object entry);

  void tag(Object... labels);

  int total();
}
