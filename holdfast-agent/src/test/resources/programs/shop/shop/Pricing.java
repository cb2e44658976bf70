package shop;

public interface Pricing {
  int cents(String product);
}
