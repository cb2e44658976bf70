package com.acme.invoicing;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

public class Order {
  private final Customer customer;
  private final LocalDate date;
  private final List<Line> lines = new ArrayList<>();

  public Order(Customer customer, LocalDate date) {
    this.customer = customer;
    this.date = date;
  }

  /** Returns false if the line was merged into an earlier one. */
  public boolean add(Line line) {
    for (Line earlier : lines) {
      if (earlier.getArticle().equals(line.getArticle())
          && earlier.getUnitCents() == line.getUnitCents()) {
        earlier.increase(line.getQuantity());
        return false;
      }
    }
    return lines.add(line);
  }

  public long netCents() {
    long net = 0;
    for (Line line : lines) {
      net += line.totalCents();
    }
    return net;
  }

  public Customer getCustomer() {
    return customer;
  }

  public LocalDate getDate() {
    return date;
  }

  public List<Line> getLines() {
    return Collections.unmodifiableList(lines);
  }
}
