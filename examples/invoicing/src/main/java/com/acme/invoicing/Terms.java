package com.acme.invoicing;

import java.time.DayOfWeek;
import java.time.LocalDate;

/** The rules of pricing and payment, as they grew over the years. */
public class Terms {
  private final long freeShippingFrom;

  public Terms(long freeShippingFrom) {
    this.freeShippingFrom = freeShippingFrom;
  }

  public long discount(Tier tier, long netCents) {
    switch (tier) {
      case GOLD:
        return Money.percentOf(netCents, netCents > 50000 ? 12 : 5);
      case TRADE:
        return Money.percentOf(netCents, 3);
      default:
        return 0;
    }
  }

  public long shipping(Customer customer, long netCents) {
    if (!customer.isInEu()) {
      return 2900;
    }
    return netCents >= freeShippingFrom || customer.getTier() == Tier.GOLD ? 0 : 590;
  }

  public int vatPercent(Customer customer, String article) {
    if (!customer.isInEu()) {
      return 0;
    }
    if (customer.getTier() == Tier.TRADE && !customer.getCountry().equals("DE")) {
      return 0;
    }
    return article.startsWith("BOOK") || article.startsWith("TEA") ? 7 : 19;
  }

  public LocalDate dueDate(Tier tier, LocalDate ordered) {
    LocalDate due = ordered.plusDays(tier == Tier.REGULAR ? 14 : 30);
    while (due.getDayOfWeek() == DayOfWeek.SATURDAY || due.getDayOfWeek() == DayOfWeek.SUNDAY) {
      due = due.plusDays(1);
    }
    return due;
  }
}
