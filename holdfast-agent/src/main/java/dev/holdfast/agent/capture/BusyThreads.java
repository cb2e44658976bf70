package dev.holdfast.agent.capture;

import dev.holdfast.agent.bridge.HoldfastHooks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The few threads that have a capture open. A thread local would stay behind in every thread that
 * the program ever starts, and could not bound the memory that captures hold.
 */
final class BusyThreads {
  private static final int MOST = 8;

  private volatile ThreadCalls[] all = new ThreadCalls[0];

  /** This thread's calls, or null if it has no capture open. */
  @Nullable ThreadCalls own() {
    Thread thread = Thread.currentThread();
    for (ThreadCalls calls : all) {
      if (calls.thread == thread) {
        return calls;
      }
    }
    return null;
  }

  ThreadCalls[] all() {
    return all;
  }

  boolean hasRoom() {
    return all.length < MOST;
  }

  synchronized void add(ThreadCalls calls) {
    ThreadCalls[] more = Arrays.copyOf(all, all.length + 1);
    more[all.length] = calls;
    publish(more);
  }

  /** Returns false if it had been removed already. */
  synchronized boolean remove(ThreadCalls calls) {
    List<ThreadCalls> rest = new ArrayList<>(Arrays.asList(all));
    boolean removed = rest.remove(calls);
    publish(rest.toArray(new ThreadCalls[0]));
    return removed;
  }

  synchronized void startsTalking(ThreadCalls calls) {
    calls.isTalking = true;
    publish(all);
  }

  private void publish(ThreadCalls[] threads) {
    int talking = 0;
    for (ThreadCalls calls : threads) {
      talking += calls.isTalking ? 1 : 0;
    }
    all = threads;
    HoldfastHooks.capturing = threads.length;
    HoldfastHooks.talking = talking;
  }
}
