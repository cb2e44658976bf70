package dev.holdfast.worker.carve;

import java.lang.reflect.Field;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Something recorded that can be run again: a program's {@code main}, or one captured call. */
public interface Root {
  /** A root that is set up in one copy of the program. Closing it undoes the set-up. */
  interface Ready extends AutoCloseable {
    /** Throws whatever the program throws. */
    @Nullable Object call() throws Throwable;

    @Override
    void close();
  }

  /** Class#method. */
  String label();

  /** How long a replay may take, without probes. */
  long millis();

  /** How long the recorded run took, idle time included. */
  long getRunMillis();

  /** Tells of each static field that it sets. */
  Ready setUp(ClassLoader loader, Consumer<Field> staticSet) throws ReflectiveOperationException;

  /** Whether a replay that ended so did what the real call did. */
  boolean agrees(@Nullable Object result, @Nullable Throwable thrown);
}
