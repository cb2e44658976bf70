package com.acme.invoicing;

public class InvoicePrinter {
  private final Terms terms;
  private int nextNumber;

  public InvoicePrinter(Terms terms, int firstNumber) {
    this.terms = terms;
    this.nextNumber = firstNumber;
  }

  public String print(Order order) {
    Customer customer = order.getCustomer();
    StringBuilder text = new StringBuilder();
    text.append("Invoice ").append(nextNumber++).append(" for ").append(customer.getName());
    long vat = 0;
    for (Line line : order.getLines()) {
      row(text, line.getQuantity() + " x " + line.getArticle(), line.totalCents());
      vat += Money.percentOf(line.totalCents(), terms.vatPercent(customer, line.getArticle()));
    }
    long net = order.netCents();
    long discount = terms.discount(customer.getTier(), net);
    long shipping = terms.shipping(customer, net);
    row(text, "Discount", -discount);
    row(text, "Shipping", shipping);
    row(text, "VAT", vat);
    row(text, "Due " + terms.dueDate(customer.getTier(), order.getDate()), net - discount + shipping + vat);
    return text.toString();
  }

  private static void row(StringBuilder text, String label, long cents) {
    if (cents != 0) {
      text.append(String.format("\n  %-16s%9s", label, Money.format(cents)));
    }
  }
}
