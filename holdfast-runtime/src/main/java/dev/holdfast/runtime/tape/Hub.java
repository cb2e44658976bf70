package dev.holdfast.runtime.tape;

import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Says which {@link Source} answers the rewritten sites of each thread. */
public final class Hub {
  private static final ThreadLocal<@Nullable Source> OWN = new ThreadLocal<>();
  private static final Gate.Handler DISPATCHER = new Dispatcher();
  private static volatile @Nullable Source shared;
  private static int users;

  private Hub() {}

  /** Sets this thread's source, or none, and returns the one before. */
  public static @Nullable Source use(@Nullable Source source) {
    Source previous = OWN.get();
    OWN.set(source);
    count(previous, source);
    return previous;
  }

  /** Sets the source of all threads that have none of their own, and returns the one before. */
  public static synchronized @Nullable Source share(@Nullable Source source) {
    Source previous = shared;
    shared = source;
    count(previous, source);
    return previous;
  }

  /** Whether this is a generator whose draws come from the source, so that its state is moot. */
  public static boolean drawsFor(@Nullable Object value) {
    return value instanceof Random && Chance.isUnseeded(value);
  }

  /** The gate is idle unless a source or a redirect is in use. */
  static void count(@Nullable Object previous, @Nullable Object next) {
    if ((previous == null) != (next == null)) {
      connect(next == null ? -1 : 1);
    }
  }

  static synchronized void connect(int moreUsers) {
    users += moreUsers;
    Gate.connect(DISPATCHER, users > 0);
  }

  static @Nullable Source source() {
    Source own = OWN.get();
    Source source = own == null ? shared : own;
    return source != null && source.isListening() && source.servesCurrentThread() ? source : null;
  }
}
