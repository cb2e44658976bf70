package old;

import java.util.List;
import java.util.Map;

public class Index<K, V> {
  private final Map<K, List<V>> entries;

  public Index(Map<K, List<V>> entries) {
    this.entries = entries;
  }

  public int size() {
    return entries.size();
  }
}
