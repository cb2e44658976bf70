package shop;

public interface Orders {
  void save(Order order);
}
