package com.acme.invoicing;

public enum Tier {
  REGULAR,
  TRADE,
  GOLD
}
