package com.acme.invoicing;

/** Amounts are whole cents. */
public final class Money {
  private Money() {}

  public static long parse(String text) {
    if (!text.matches("\\d+(\\.\\d\\d)?")) {
      throw new IllegalArgumentException("not an amount: " + text);
    }
    return text.contains(".") ? Long.parseLong(text.replace(".", "")) : Long.parseLong(text) * 100;
  }

  public static String format(long cents) {
    long rest = Math.abs(cents) % 100;
    return (cents < 0 ? "-" : "") + Math.abs(cents) / 100 + (rest < 10 ? ".0" : ".") + rest;
  }

  /** Rounds half a cent up. */
  public static long percentOf(long cents, int percent) {
    return (cents * percent + 50) / 100;
  }
}
