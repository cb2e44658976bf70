package com.acme.library.web;

import com.acme.library.model.Loan;
import com.acme.library.model.Plan;
import com.acme.library.service.CatalogService;
import com.acme.library.service.LoanService;
import com.acme.library.service.MemberService;
import com.acme.library.service.Refusal;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class DeskController {
  public record Notice(String text) {}

  private final CatalogService catalog;
  private final MemberService members;
  private final LoanService loans;

  public DeskController(CatalogService catalog, MemberService members, LoanService loans) {
    this.catalog = catalog;
    this.members = members;
    this.loans = loans;
  }

  @GetMapping("/books")
  public List<CatalogService.Hit> search(String title) {
    return catalog.search(title);
  }

  @PostMapping("/books")
  public Notice addCopies(String isbn, String title, int copies) {
    return new Notice("We own " + catalog.addCopies(isbn, title, copies));
  }

  @PostMapping("/members")
  public Notice join(String name, String email, Plan plan) {
    return new Notice("You are member " + members.join(name, email, plan));
  }

  @PostMapping("/payments")
  public Notice pay(long member, int cents) {
    return new Notice("Receipt " + members.pay(member, cents));
  }

  @PostMapping("/loans")
  public Loan borrow(long member, String isbn) {
    return loans.borrow(member, isbn);
  }

  @PostMapping("/renewals")
  public Notice renew(long loan) {
    return new Notice("Due on " + loans.renew(loan));
  }

  @PostMapping("/returns")
  public Notice giveBack(long loan) {
    int fine = loans.giveBack(loan);
    return new Notice(fine == 0 ? "Thank you" : "The fine is " + fine + " cents");
  }

  @PostMapping("/reminders")
  public Notice remind() {
    return new Notice("Reminded " + loans.remindLateBorrowers());
  }

  @ExceptionHandler
  @ResponseStatus(HttpStatus.CONFLICT)
  public Notice refused(Refusal refusal) {
    return new Notice(refusal.getMessage());
  }
}
