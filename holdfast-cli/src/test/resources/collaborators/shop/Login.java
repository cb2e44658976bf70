package shop;

import bank.Mail;
import bank.Request;

public class Login {
  private final Mail mail;
  private final String password;

  public Login(Mail mail, String password) {
    this.mail = mail;
    this.password = password;
  }

  public void forward(Request request) {
    mail.send("Seen " + request.getHeader("X-Api-Key"));
  }

  public void remind() {
    mail.send("It is " + password);
  }

  public String link(String page) {
    return page + "/" + System.getenv("SHOP_TOKEN");
  }

  public String receipt(String note) {
    return "Paid: " + note;
  }
}
