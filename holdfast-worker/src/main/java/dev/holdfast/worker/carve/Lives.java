package dev.holdfast.worker.carve;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** What is known of each object in a replay. Objects unseen for long are forgotten. */
final class Lives {
  private static final int GENERATION = 400_000;

  static final class Life {
    /** Zero for an object whose making was not seen. */
    long birth;

    long lastWrite;
    @Nullable Origin origin;

    /** It was written to since its origin was settled. */
    boolean drifted;

    /** A static field holds it, so a change to it is no change to the objects at hand. */
    boolean shared;

    /** It was written to outside static initializers. */
    boolean changedAtRunTime;

    int copies;
  }

  private IdentityHashMap<Object, Life> young = new IdentityHashMap<>();
  private IdentityHashMap<Object, Life> old = new IdentityHashMap<>();

  /** Old ones that a static field holds. */
  private final IdentityHashMap<Object, Life> lasting = new IdentityHashMap<>();

  private @Nullable Object lastObject;
  private @Nullable Life lastLife;

  Life of(Object object) {
    Life life = object == lastObject ? lastLife : young.get(object);
    if (life == null) {
      life = old.get(object);
      life = life == null ? lasting.get(object) : life;
      life = life == null ? new Life() : life;
      if (young.size() == GENERATION) {
        // Pouring one table into another would take quadratic time, since both are in hash order.
        old.forEach(
            (each, itsLife) -> {
              if (itsLife.shared) {
                lasting.put(each, itsLife);
              }
            });
        old = young;
        young = new IdentityHashMap<>(GENERATION);
      }
      young.put(object, life);
    }
    lastObject = object;
    lastLife = life;
    return life;
  }
}
