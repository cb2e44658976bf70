package shop;

import java.util.Objects;

public final class Filter {
  private final String customer;
  private final boolean paid;

  public Filter(String customer, boolean paid) {
    this.customer = customer;
    this.paid = paid;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Filter
        && ((Filter) other).customer.equals(customer)
        && ((Filter) other).paid == paid;
  }

  @Override
  public int hashCode() {
    return Objects.hash(customer, paid);
  }
}
