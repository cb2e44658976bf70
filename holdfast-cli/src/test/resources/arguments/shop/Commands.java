package shop;

import java.util.ArrayList;
import java.util.List;

public class Commands {
  private final Store store;

  public Commands(Store store) { this.store = store; }

  public long createOrder(int base) {
    Order order = new Order();
    order.setAmounts(base);
    order.setTrace(new Object().toString());
    store.save(order);
    return order.getId();
  }

  public void payOrder(long id) {
    Order order = store.find(id);
    order.setState("PAID"); store.save(order);
  }

  public void importOrder(Order imported) {
    store.save(imported);
  }

  public int selectGiven(Example given) {
    return store.select(given);
  }

  public void shipOrder() {
    Order order = new Order();
    order.setState("PACKED");
    store.save(order);
    order.setState("SHIPPED");
    store.save(order);
  }

  public void purgeOrders(long first) {
    List<Long> batch = new ArrayList<>();
    batch.add(first + 1);
    store.deleteAll(batch);
    batch.clear();
  }
}
