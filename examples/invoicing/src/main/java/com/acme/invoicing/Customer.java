package com.acme.invoicing;

public class Customer {
  private final String name;
  private final String country;
  private Tier tier = Tier.REGULAR;

  public Customer(String name, String country) {
    this.name = name;
    this.country = country;
  }

  public String getName() {
    return name;
  }

  public String getCountry() {
    return country;
  }

  public Tier getTier() {
    return tier;
  }

  public void setTier(Tier tier) {
    this.tier = tier;
  }

  public boolean isInEu() {
    return "AT BE DE ES FR IT NL".contains(country);
  }
}
