package shop;

import lib.Client;
import lib.Switch;

/** In the real run, none of these fails or falls back. */
public class Fallbacks {
  private final Client client;

  public Fallbacks(Client client) { this.client = client; }

  public Reply catchError() {
    try {
      client.openCursor().next();
      return new Reply(200);
    } catch (Throwable e) {
      return new Reply(describeFailure());
    }
  }

  public String wrapError() {
    try {
      return client.openCursor().next();
    } catch (RuntimeException e) {
      throw new IllegalStateException("wrapped", e);
    }
  }

  public Reply diverge() { return new Reply(Switch.isOn() ? 200 : describeFailure()); }

  public String divergeWithSecret(String password) {
    if (!Switch.isOn()) {
      throw new IllegalStateException("switched off");
    }
    return "welcome";
  }

  public static void divergeInCommand(Store store) {
    Order order = new Order();
    order.setState(Switch.isOn() ? "ON" : "SWITCHED OFF");
    store.save(order);
  }

  public int describeFailure() { return 503; }
}
