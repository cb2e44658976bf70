package dev.holdfast.worker.carve;

import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.trace.InternalErrors;
import dev.holdfast.worker.trace.Listener;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the two replays of a root have in common: they number calls alike, and end alike. */
abstract class ReplayListener extends Listener {
  /** The JVM truncates a stack trace at this depth. */
  private static final int MAX_STACK_TRACE_DEPTH = 1024;

  private int[] callCounts = new int[1024];
  private int denialsBefore;
  private boolean isStopped;

  void begin() {
    Arrays.fill(callCounts, 0);
    isStopped = false;
    denialsBefore = Guards.denials();
  }

  /**
   * After a denial or an internal error, the program handles a failure that the real run never had.
   */
  final boolean hasEnded() {
    if (Guards.denials() == denialsBefore && InternalErrors.getFirst() == null && !isStopped) {
      return false;
    }
    Trace.abort();
    return true;
  }

  /** Ends a replay that has nothing more to find. */
  final void stop() {
    isStopped = true;
    Trace.abort();
  }

  final boolean isStopped() {
    return isStopped;
  }

  /** The method of the open call at this distance from the innermost; null past the outermost. */
  abstract @Nullable MethodSite getOpenMethod(int distance);

  /** Ends the innermost calls, as far as they are constructors that have left the real stack. */
  @Override
  public final void onCatch(Throwable thrown) {
    MethodSite innermost;
    while (!hasEnded()
        && (innermost = getOpenMethod(0)) != null
        && innermost.isConstructor()
        && hasLeftStack(innermost)) {

      exited(
          innermost,
          null,
          thrown instanceof InvocationTargetException && thrown.getCause() != null
              ? thrown.getCause()
              : thrown);
    }
  }

  private boolean hasLeftStack(MethodSite constructor) {
    long openCount = 0;
    MethodSite method;
    for (int distance = 0; (method = getOpenMethod(distance)) != null; distance++) {
      openCount += method.isConstructor() && method.owner.equals(constructor.owner) ? 1 : 0;
    }
    StackTraceElement[] frames = new Throwable().getStackTrace();
    return frames.length < MAX_STACK_TRACE_DEPTH
        && Arrays.stream(frames)
                .filter(
                    frame ->
                        frame.getMethodName().equals("<init>")
                            && frame.getClassName().equals(constructor.owner))
                .count()
            < openCount;
  }

  final int nextOrdinal(MethodSite method) {
    if (method.id >= callCounts.length) {
      callCounts = Arrays.copyOf(callCounts, method.id * 2);
    }
    return callCounts[method.id]++;
  }

  /** The loop iterations of the replay so far, which measure both replays alike. */
  static long iterations() {
    return Long.MAX_VALUE - Trace.fuel();
  }
}
