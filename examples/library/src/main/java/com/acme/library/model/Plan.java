package com.acme.library.model;

public enum Plan {
  BASIC(2, 14),
  PLUS(5, 28);

  public final int mostLoans;
  public final int loanDays;

  Plan(int mostLoans, int loanDays) {
    this.mostLoans = mostLoans;
    this.loanDays = loanDays;
  }
}
