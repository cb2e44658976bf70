package com.acme.library.service;

import com.acme.library.model.Plan;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.springframework.stereotype.Component;

@Component
public class FinePolicy {
  private static final int GRACE_DAYS = 2;
  private static final int CENTS_A_DAY = 25;
  private static final int MOST_CENTS = 1500;

  public int cents(Plan plan, LocalDate due, LocalDate returned) {
    long daysLate = ChronoUnit.DAYS.between(due, returned);
    if (daysLate <= GRACE_DAYS) {
      return 0;
    }
    int cents = (int) Math.min(daysLate * CENTS_A_DAY, MOST_CENTS);
    return plan == Plan.PLUS ? cents / 2 : cents;
  }
}
