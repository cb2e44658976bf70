package shop;

public class Order {
  private final int cents;
  private long id;

  public Order(int cents) {
    this.cents = cents;
  }

  public int getCents() {
    return cents;
  }

  public long getId() {
    return id;
  }

  public void setId(long id) {
    this.id = id;
  }
}
