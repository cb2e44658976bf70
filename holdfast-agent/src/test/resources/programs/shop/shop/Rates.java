package shop;

public class Rates implements Pricing {
  @Override
  public int cents(String product) {
    return 80 * product.length();
  }
}
