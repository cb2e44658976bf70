package shop;

import bank.Fees;
import bank.Gateway;
import bank.Mail;
import bank.Transactions;
import org.apache.log4j.Log;

/** A container sets its fields. */
public class Checkout {
  private Gateway gateway;
  private Orders orders;
  private Transactions transactions;
  private Mail mail;

  public void cancel(String customer, int cents) {
    gateway.refund(customer, cents);
  }

  public String place(int cents) {
    Order order = new Order(cents * 2);
    orders.save(order);
    return "order " + order.getId();
  }

  public void thank(String name) {
    mail.send("Thanks, " + name);
  }

  public void warn(int owed) {
    if (owed > 100) {
      mail.send("Pay up");
    }
  }

  public int settle(String customer) {
    return transactions.run(() -> gateway.balance(customer) - 5);
  }

  public int credit(String customer) {
    return gateway.balance(customer) + gateway.limit(customer);
  }

  public int fee(int items) {
    Log.line("fee");
    return items * Fees.cents();
  }
}
