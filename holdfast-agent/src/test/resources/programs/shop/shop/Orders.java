package shop;

import java.util.Optional;

public interface Orders {
  Order save(Order order);

  Optional<Order> find(long id);
}
