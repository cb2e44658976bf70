package com.acme.invoicing;

public class Line {
  private final String article;
  private final long unitCents;
  private int quantity;

  public Line(String article, int quantity, long unitCents) {
    if (quantity <= 0) {
      throw new IllegalArgumentException("quantity must be positive: " + quantity);
    }
    this.article = article;
    this.quantity = quantity;
    this.unitCents = unitCents;
  }

  public String getArticle() {
    return article;
  }

  public int getQuantity() {
    return quantity;
  }

  public long getUnitCents() {
    return unitCents;
  }

  public long totalCents() {
    long total = quantity * unitCents;
    return quantity >= 100 ? total - Money.percentOf(total, 8) : total;
  }

  void increase(int more) {
    quantity += more;
  }
}
