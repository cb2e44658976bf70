package shop;

class Cart {
  static final int DEPOSIT = 25;
  static final int POSTAGE = 490;

  int capacity() {
    return Limits.ITEMS;
  }

  int taxPercent() {
    return rates.Rates.TAX;
  }
}
