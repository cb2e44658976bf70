package dev.holdfast.worker.guard;

/** Whose code a thread is running. Plain fields, so that a full stack cannot prevent a reset. */
final class Mode {
  private static final ThreadLocal<Mode> CURRENT =
      new ThreadLocal<Mode>() {
        @Override
        protected Mode initialValue() {
          return new Mode();
        }
      };

  /** In a guard, whose own I/O must not enter the guards again. */
  boolean checking;

  /** In the worker's own I/O. */
  boolean unguarded;

  static Mode current() {
    return CURRENT.get();
  }
}
