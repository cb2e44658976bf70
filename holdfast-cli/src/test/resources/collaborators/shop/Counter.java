package shop;

import bank.Gateway;

public class Counter {
  private int count;

  public void bump() {
    count++;
  }

  public int raced(Gateway gateway) {
    int before = count;
    gateway.limit("slow");
    return count - before;
  }
}
