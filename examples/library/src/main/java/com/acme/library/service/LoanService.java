package com.acme.library.service;

import com.acme.library.model.Book;
import com.acme.library.model.Loan;
import com.acme.library.model.Member;
import com.acme.library.store.BookRepository;
import com.acme.library.store.LoanRepository;
import com.acme.library.store.MemberRepository;
import com.acme.library.store.Outbox;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
@Transactional
public class LoanService {
  private static final Logger log = LoggerFactory.getLogger(LoanService.class);
  private static final int BLOCKING_DEBT_CENTS = 1000;

  private final BookRepository books;
  private final MemberRepository members;
  private final LoanRepository loans;
  private final Outbox outbox;
  private final FinePolicy fines;
  private final Clock clock;
  private final int maxRenewals;

  public LoanService(
      BookRepository books,
      MemberRepository members,
      LoanRepository loans,
      Outbox outbox,
      FinePolicy fines,
      Clock clock,
      @Value("${library.max-renewals}") int maxRenewals) {
    this.books = books;
    this.members = members;
    this.loans = loans;
    this.outbox = outbox;
    this.fines = fines;
    this.clock = clock;
    this.maxRenewals = maxRenewals;
  }

  public Loan borrow(long memberId, String isbn) {
    Member member = member(memberId);
    if (member.owedCents() >= BLOCKING_DEBT_CENTS) {
      throw new Refusal("Pay your fines first");
    }
    LocalDate today = LocalDate.now(clock);
    List<Loan> open = loans.openOf(memberId);
    if (open.stream().anyMatch(loan -> loan.getDue().isBefore(today))) {
      throw new Refusal("Return your overdue books first");
    }
    if (open.size() >= member.plan().mostLoans) {
      throw new Refusal("Your plan allows " + member.plan().mostLoans + " books at a time");
    }
    Book book = books.find(isbn).orElseThrow(() -> new Refusal("No book " + isbn));
    if (book.referenceOnly()) {
      throw new Refusal(book.title() + " stays in the reading room");
    }
    if (book.copies() - loans.countOut(isbn) < 1) {
      throw new Refusal("Every copy of " + book.title() + " is out");
    }
    Loan loan = new Loan(memberId, isbn, today.plusDays(member.plan().loanDays));
    loans.save(loan);
    outbox.send(member.email(), "Loan " + loan.getId() + " is due on " + loan.getDue());
    log.info("Member {} borrowed {}", memberId, isbn);
    return loan;
  }

  public LocalDate renew(long loanId) {
    Loan loan = openLoan(loanId);
    if (loan.getDue().isBefore(LocalDate.now(clock))) {
      throw new Refusal("An overdue loan cannot be renewed");
    }
    if (loan.getRenewals() >= maxRenewals) {
      throw new Refusal("It was renewed " + maxRenewals + " times already");
    }
    loan.setDue(loan.getDue().plusDays(member(loan.getMemberId()).plan().loanDays));
    loan.setRenewals(loan.getRenewals() + 1);
    loans.save(loan);
    return loan.getDue();
  }

  /** Returns the fine in cents. */
  public int giveBack(long loanId) {
    Loan loan = openLoan(loanId);
    Member member = member(loan.getMemberId());
    loan.setReturned(LocalDate.now(clock));
    loans.save(loan);
    int fine = fines.cents(member.plan(), loan.getDue(), loan.getReturned());
    if (fine > 0) {
      members.setOwed(member.id(), member.owedCents() + fine);
      outbox.send(member.email(), "You were fined " + fine + " cents");
    }
    return fine;
  }

  /** Returns how many reminders went out. Nobody is reminded while a return is still free. */
  public int remindLateBorrowers() {
    LocalDate today = LocalDate.now(clock);
    int sent = 0;
    for (Loan loan : loans.dueBefore(today)) {
      Member member = member(loan.getMemberId());
      int fine = fines.cents(member.plan(), loan.getDue(), today);
      if (fine > 0) {
        outbox.send(member.email(), "Loan " + loan.getId() + " has cost " + fine + " cents so far");
        sent++;
      }
    }
    return sent;
  }

  private Member member(long id) {
    return members.find(id).orElseThrow(() -> new Refusal("No member " + id));
  }

  private Loan openLoan(long id) {
    return loans
        .find(id)
        .filter(loan -> loan.getReturned() == null)
        .orElseThrow(() -> new Refusal("No open loan " + id));
  }
}
