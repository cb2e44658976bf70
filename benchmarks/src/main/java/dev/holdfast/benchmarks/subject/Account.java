package dev.holdfast.benchmarks.subject;

import java.util.function.IntUnaryOperator;

/** Small methods, in which a probe's cost is not lost in the method's own. */
public final class Account {
  private final IntUnaryOperator fee;
  private long balance;

  public Account(IntUnaryOperator fee) {
    this.fee = fee;
  }

  public long balance() {
    return balance;
  }

  public long deposit(int cents) {
    if (cents < 0) {
      throw new IllegalArgumentException("negative");
    }
    balance += cents > 1000 ? cents - 1 : cents;
    return balance;
  }

  public int withFee(int cents) {
    return cents + fee.applyAsInt(cents);
  }
}
