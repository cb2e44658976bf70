package dev.holdfast.runtime.state;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A thread-safe cache for each class, which does not keep the class from being unloaded. */
final class PerClass<K, V> extends ClassValue<Map<K, V>> {
  @Override
  protected Map<K, V> computeValue(Class<?> type) {
    return new ConcurrentHashMap<>();
  }
}
