package shop;

public class Order {
  public static final Order NONE = new Order(0);
  public static final Order SAMPLE = new Order(1);

  public long id;
  final int cents;

  Order(int cents) {
    this.cents = cents;
  }
}
