package shop;

import java.util.List;
import java.util.Map;

public interface Store {
  int count(Filter filter);
  int count(Range range);
  int select(Example example);
  int query(String sql, Object... arguments);
  int query(String sql, Map<String, ?> parameters);
  int countByName(String name);
  boolean isBlocked(String name);
  boolean isBanned(String name);
  Order find(long id);
  void save(Order order);
  void deleteAll(List<Long> ids);
}
