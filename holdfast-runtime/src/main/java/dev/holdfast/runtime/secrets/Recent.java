package dev.holdfast.runtime.secrets;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that forgets its oldest entries, so that a long recording holds little memory. */
final class Recent<K, V> extends LinkedHashMap<K, V> {
  private static final long serialVersionUID = 1;

  private final int most;

  Recent(int most) {
    super(16, 0.75f, true);
    this.most = most;
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > most;
  }
}
