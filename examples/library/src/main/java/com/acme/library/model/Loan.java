package com.acme.library.model;

import java.time.LocalDate;

public class Loan {
  private final long memberId;
  private final String isbn;
  private Long id;
  private LocalDate due;
  private int renewals;
  private LocalDate returned;

  public Loan(long memberId, String isbn, LocalDate due) {
    this.memberId = memberId;
    this.isbn = isbn;
    this.due = due;
  }

  public Long getId() {
    return id;
  }

  public void setId(Long id) {
    this.id = id;
  }

  public long getMemberId() {
    return memberId;
  }

  public String getIsbn() {
    return isbn;
  }

  public LocalDate getDue() {
    return due;
  }

  public void setDue(LocalDate due) {
    this.due = due;
  }

  public int getRenewals() {
    return renewals;
  }

  public void setRenewals(int renewals) {
    this.renewals = renewals;
  }

  public LocalDate getReturned() {
    return returned;
  }

  public void setReturned(LocalDate returned) {
    this.returned = returned;
  }
}
