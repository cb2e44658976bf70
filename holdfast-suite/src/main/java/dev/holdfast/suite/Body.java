package dev.holdfast.suite;

/** A block of code. What it throws passes through the group or runner around it. */
@FunctionalInterface
public interface Body<E extends Throwable> {
  void run() throws E;
}
