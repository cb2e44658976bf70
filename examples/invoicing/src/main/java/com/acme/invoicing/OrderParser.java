package com.acme.invoicing;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

public class OrderParser {
  private final List<Order> orders = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  public void read(String row) {
    String[] fields = row.split(";");
    try {
      if (fields[0].equals("O")) {
        Customer customer = new Customer(fields[1], fields[2]);
        customer.setTier(Tier.valueOf(fields[3]));
        orders.add(new Order(customer, LocalDate.parse(fields[4])));
      } else if (fields[0].equals("L")) {
        Line line = new Line(fields[1], Integer.parseInt(fields[2]), Money.parse(fields[3]));
        orders.get(orders.size() - 1).add(line);
      }
    } catch (IllegalArgumentException e) {
      problems.add(e.getMessage());
    }
  }

  public List<Order> getOrders() {
    return orders;
  }

  public List<String> getProblems() {
    return problems;
  }
}
