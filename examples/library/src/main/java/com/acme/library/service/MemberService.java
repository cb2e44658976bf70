package com.acme.library.service;

import com.acme.library.model.Member;
import com.acme.library.model.Plan;
import com.acme.library.store.MemberRepository;
import com.acme.library.store.Outbox;
import java.time.LocalDate;
import java.util.Locale;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** In an older style: injected fields, and the system's clock. */
@Service
@Transactional
public class MemberService {
  @Autowired private MemberRepository members;
  @Autowired private Outbox outbox;

  public long join(String name, String email, Plan plan) {
    if (name.isBlank()) {
      throw new Refusal("A member needs a name");
    }
    String address = email.strip().toLowerCase(Locale.ROOT);
    if (address.indexOf('@') < 1) {
      throw new Refusal("That is no email address");
    }
    try {
      long id = members.insert(name.strip(), address, plan, LocalDate.now());
      outbox.send(address, "Welcome, " + name.strip() + ". Your number is " + id);
      return id;
    } catch (DuplicateKeyException e) {
      throw new Refusal("That address has an account");
    }
  }

  /** Returns the receipt's number. */
  public UUID pay(long memberId, int cents) {
    Member member = members.find(memberId).orElseThrow(() -> new Refusal("No member " + memberId));
    if (cents <= 0 || cents > member.owedCents()) {
      throw new Refusal("Pay up to the " + member.owedCents() + " cents that you owe");
    }
    UUID receipt = UUID.randomUUID();
    int left = member.owedCents() - cents;
    members.addPayment(receipt, memberId, cents);
    members.setOwed(memberId, left);
    if (left == 0) {
      outbox.send(member.email(), "Your fines are paid");
    }
    return receipt;
  }
}
