package dev.holdfast.agent.capture;

import dev.holdfast.runtime.tape.Noting;
import dev.holdfast.runtime.tape.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A thread that has a capture open: its captures, and the calls that it has made since. */
final class ThreadCalls {
  private static final int MOST_FOREIGN_WRITES = 512;

  final Thread thread = Thread.currentThread();

  /** Main's own while that has room, since a thread has only one. */
  final Noting noting;

  /** What takes the thread's answers again afterwards. */
  final @Nullable Noting mainNoting;

  /** The ids of the methods that are running, from the outermost capture's on. */
  final IntList frames = new IntList();

  /** What other threads wrote to meanwhile: objects, and static fields' descriptions. */
  private final List<Object> foreignWrites = new ArrayList<>();

  private volatile int foreignWriteCount;

  @Nullable OpenCapture innermost;

  /** The agent's own work is running, so hooks that it sets off must do nothing. */
  boolean inAgent;

  volatile boolean isTalking;
  int callCount;
  int ageInTicks;

  ThreadCalls(@Nullable MainRun main) {
    mainNoting = main == null || main.noting.isFull() ? null : main.noting;
    noting = mainNoting == null ? new Noting(Source.LIVE) : mainNoting;
  }

  /** The capture whose replay would run what is running now. */
  @Nullable OpenCapture current() {
    OpenCapture capture = innermost;
    return capture == null || capture.conversation.isWaiting() ? null : capture;
  }

  /**
   * How many open captures would replay a call made now. Constructors do not count: one that throws
   * before its body is never seen to end, and must not make later calls look nested.
   */
  int depth() {
    OpenCapture capture = current();
    return capture == null ? 0 : capture.depth - (capture.method.signature.isConstructor() ? 1 : 0);
  }

  void noteForeignWrite(Object target) {
    if (foreignWriteCount < MOST_FOREIGN_WRITES) {
      synchronized (foreignWrites) {
        int size = foreignWrites.size();
        if (size == 0 || foreignWrites.get(size - 1) != target) {
          foreignWrites.add(target);
          foreignWriteCount = size + 1;
        }
      }
    }
  }

  int foreignWriteCount() {
    return foreignWriteCount;
  }

  Object[] foreignWritesSince(int count) {
    synchronized (foreignWrites) {
      return foreignWrites.subList(count, foreignWrites.size()).toArray();
    }
  }
}
