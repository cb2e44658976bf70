package dev.holdfast.agent.capture;

import dev.holdfast.agent.bridge.HoldfastHooks;
import dev.holdfast.agent.edge.InlineMocks;
import dev.holdfast.agent.probe.MethodSite;
import dev.holdfast.agent.probe.Sites;
import dev.holdfast.agent.recording.MethodCoverage.CaptureLoss;
import dev.holdfast.runtime.tape.Hub;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens and closes captures, and keeps those that reached something new. */
final class Captures {
  private static final int MOST_CALLS = 200_000;
  private static final int CALLS_PER_UNIT = 50;
  private static final int WRITTEN_BYTES_PER_UNIT = 16;
  private static final int MOST_TICKS = 60;
  private static final int MOST_CONSTRUCTOR_TICKS = 4;

  final BusyThreads threads = new BusyThreads();
  final Arming arming = new Arming();
  final CoverageLog coverage;
  private final Sites sites;
  private final Journal journal;
  private final ClassFacts classes;

  Captures(Sites sites, Journal journal, ClassFacts classes) {
    this.sites = sites;
    this.journal = journal;
    this.classes = classes;
    coverage = new CoverageLog(sites, journal);
  }

  /** Notes that a root was entered, and says whether to capture the call. */
  boolean enter(@Nullable ThreadCalls calls, int id) {
    int entryProbe = id + MethodSite.ENTERED;

    if (!coverage.isLogged(entryProbe)) {
      logHit(calls, entryProbe);
    }
    if (calls == null) {
      return HoldfastHooks.MARKS[id] != HoldfastHooks.QUIET
          && threads.hasRoom()
          && wants(sites.method(id), 0);
    }
    if (++calls.callCount > MOST_CALLS) {
      abandon(calls);
      return false;
    }
    calls.frames.add(id);
    HoldfastHooks.hit(id + MethodSite.ENTERED);
    if (HoldfastHooks.MARKS[id] == HoldfastHooks.QUIET) {
      return false;
    }
    MethodSite method = sites.method(id);
    return !isPartOfAnother(method, calls) && wants(method, calls.depth());
  }

  /** Begins this thread's part, with a call of the given method. */
  ThreadCalls start(int id) {
    ThreadCalls calls = new ThreadCalls(journal.ownMain());
    threads.add(calls);
    calls.frames.add(id);
    Hub.use(calls.noting);
    return calls;
  }

  void open(ThreadCalls calls, int id, @Nullable Object receiver, @Nullable Object[] arguments) {
    MethodSite method = sites.method(id);
    if (receiver != null
        && (classes.overrides(receiver.getClass(), method.signature)
            || InlineMocks.isMock(receiver))) {
      arming.budget.spend(1, false);
      return;
    }
    Arming.Watch watch = arming.watchOf(method);
    boolean getsRoom = calls.depth() == 0 && !watch.outgrowsAnyLimit;
    int limit = getsRoom ? OpenCapture.LARGE_LIMIT : OpenCapture.SMALL_LIMIT;
    OpenCapture capture = new OpenCapture(method, receiver, arguments, calls, classes, limit);
    if (capture.isTruncated() && getsRoom) {
      // If only a part fits, the near part will do as well as a large one.
      arming.budget.spend(capture.cost(), true);
      if (receiver != null) {
        Machinery.findIn(receiver, classes);
      }
      capture =
          new OpenCapture(method, receiver, arguments, calls, classes, OpenCapture.SMALL_LIMIT);
      watch.outgrowsAnyLimit = capture.isTruncated();
    }
    if (capture.isTruncated()
        && (capture.isTooLarge() || capture.depth > 1 || !watch.mayBeTruncated())) {
      arming.budget.spend(capture.cost(), false);
      coverage.logCaptureLoss(method, CaptureLoss.TOO_LARGE);
      tooLarge(watch, capture.depth == 1);
      return;
    }
    calls.innermost = capture;
    noteCollaborators(calls, capture);
    claim(capture, id + MethodSite.ENTERED);
  }

  /** A root returned, or threw if {@code thrown} is not null. */
  void leave(ThreadCalls calls, int id, @Nullable Object result, @Nullable Throwable thrown) {
    int frame = calls.frames.lastIndexOf(id);
    // A constructor is not seen to end if an unprobed super constructor throws.
    dropFramesFrom(calls, frame + 1);
    closeCaptureAt(calls, frame, result, thrown);
    // No handler can cover a call of super(...) or this(...), so its exception ends the caller
    // here.
    while (thrown != null && isDelegatedTo(calls, frame)) {
      closeCaptureAt(calls, --frame, null, thrown);
    }
    dropFramesFrom(calls, Math.max(frame, 0));
  }

  private void closeCaptureAt(
      ThreadCalls calls, int frame, @Nullable Object result, @Nullable Throwable thrown) {
    OpenCapture capture = calls.innermost;
    if (capture != null && capture.frame == frame) {
      calls.inAgent = true;
      close(calls, capture, capture.method.signature.narrowResult(result), thrown);
    }
  }

  void hit(@Nullable ThreadCalls calls, int probe) {
    if (!coverage.isLogged(probe)) {
      logHit(calls, probe);
    }
    OpenCapture capture = calls == null ? null : calls.current();
    if (capture != null) {
      claim(capture, probe);
    } else if (HoldfastHooks.MARKS[probe] == HoldfastHooks.ARMED) {
      arming.miss(probe, sites.method(probe));
    }
  }

  void noteCollaborators(ThreadCalls calls, OpenCapture capture) {
    if (!calls.isTalking && !capture.collaborators.isEmpty()) {
      threads.startsTalking(calls);
    }
  }

  /** Ends a thread's part once its last capture has closed. */
  void release(ThreadCalls calls) {
    if (calls.innermost == null && threads.remove(calls)) {
      Hub.use(calls.mainNoting);
      arming.budget.spend(calls.callCount / CALLS_PER_UNIT, false);
    }
  }

  /** Gives up a thread's captures, as of a loop that serves for ever. Any thread may call it. */
  void abandon(ThreadCalls calls) {
    if (calls.thread == Thread.currentThread()) {
      Hub.use(calls.mainNoting);
    }
    if (!threads.remove(calls)) {
      return;
    }
    for (OpenCapture capture = calls.innermost; capture != null; capture = capture.enclosing) {
      coverage.logCaptureLoss(capture.method, CaptureLoss.TOO_LONG);
      if (capture.enclosing == null) {
        tooLarge(arming.watchOf(capture.method), false);
      }
      arming.budget.spend(capture.cost(), false);
      giveBack(capture, null);
    }
    arming.budget.spend(calls.callCount / CALLS_PER_UNIT, false);
  }

  void tick() {
    arming.tick();
    coverage.onTick();
    for (ThreadCalls calls : threads.all()) {
      OpenCapture innermost = calls.innermost;
      boolean mayHaveFailed =
          innermost != null
              && innermost.enclosing == null
              && innermost.method.signature.isConstructor();
      if (++calls.ageInTicks > (mayHaveFailed ? MOST_CONSTRUCTOR_TICKS : MOST_TICKS)) {
        abandon(calls);
      }
    }
  }

  private void logHit(@Nullable ThreadCalls calls, int probe) {
    OpenCapture capture = calls == null ? null : calls.current();
    MethodSite method = sites.method(probe);
    boolean isUncaptured =
        probe == method.id + MethodSite.ENTERED
            ? method.isRoot && !arming.budget.allowsEagerCapture()
            : capture == null || !arming.budget.allowsEagerCapture();
    coverage.logHit(probe, isUncaptured && arming.budget.expectsReplay(), capture);
  }

  private boolean wants(MethodSite method, int depth) {
    if (journal.isClosed()) {
      arming.setPaused(true);
    }
    return arming.wants(method, depth);
  }

  /** Whether the call is recursive, or a constructor's call of this(...) or super(...). */
  private boolean isPartOfAnother(MethodSite method, ThreadCalls calls) {
    for (OpenCapture open = calls.innermost; open != null; open = open.enclosing) {
      if (open.method == method) {
        return true;
      }
    }
    return isDelegatedTo(calls, calls.frames.size() - 1);
  }

  private void dropFramesFrom(ThreadCalls calls, int frame) {
    calls.frames.truncate(frame);
    while (calls.innermost != null && calls.innermost.frame >= frame) {
      drop(calls, calls.innermost);
    }
  }

  private boolean isDelegatedTo(ThreadCalls calls, int frame) {
    if (frame < 1) {
      return false;
    }
    MethodSite method = sites.method(calls.frames.get(frame));
    MethodSite caller = sites.method(calls.frames.get(frame - 1));
    String owner = method.signature.owner;
    return method.signature.isConstructor()
        && caller.signature.isConstructor()
        && (caller.signature.owner.equals(owner) || caller.superclass.equals(owner));
  }

  private void close(
      ThreadCalls calls, OpenCapture capture, @Nullable Object result, @Nullable Throwable thrown) {
    capture.end();
    Arming.Watch watch = arming.watchOf(capture.method);
    if (thrown == null) {
      int outcome = isNothing(result) ? MethodSite.RETURNED_NOTHING : MethodSite.RETURNED_SOMETHING;
      claim(capture, capture.method.id + outcome);
    }
    boolean isNews =
        (thrown != null && watch.isNewException(thrown.getClass().getName()))
            || capture.found.size() > 0
            || capture.enclosesNews;
    if (isNews && keep(calls, capture, watch, result, thrown)) {
      calls.innermost = capture.enclosing;
      arming.budget.spendOnKeptCapture(capture.cost(), !watch.hasCapture);
      watch.hasCapture = true;
      watch.truncated += capture.isTruncated() ? 1 : 0;
      OpenCapture replaying = calls.current();
      if (replaying != null) {
        replaying.enclosesNews = true;
      }
    } else {
      drop(calls, capture);
    }
  }

  private boolean keep(
      ThreadCalls calls,
      OpenCapture capture,
      Arming.Watch watch,
      @Nullable Object result,
      @Nullable Throwable thrown) {
    if (capture.wasDisturbed(calls)) {
      journal.countRace();
      coverage.logCaptureLoss(capture.method, CaptureLoss.RACE);
      return false;
    }
    coverage.flush();
    int bytes =
        capture.isTooLarge()
            ? 0
            : journal.keep(capture.finish(result, thrown), capture.method.parameterNames);
    if (bytes == 0) {
      coverage.logCaptureLoss(capture.method, CaptureLoss.TOO_LARGE);
      tooLarge(watch, capture.depth == 1);
    }
    arming.budget.spendOnKeptCapture(bytes / WRITTEN_BYTES_PER_UNIT, !watch.hasCapture);
    return bytes > 0;
  }

  private void drop(ThreadCalls calls, OpenCapture capture) {
    calls.innermost = capture.enclosing;
    arming.budget.spend(capture.cost(), false);
    giveBack(capture, calls.current());
  }

  /**
   * Passes a lost capture's probes to the capture around it, or else leaves them to later calls.
   */
  private void giveBack(OpenCapture capture, @Nullable OpenCapture heir) {
    for (int i = 0; i < capture.found.size(); i++) {
      int probe = capture.found.get(i);
      if (heir != null) {
        heir.found.add(probe);
      } else {
        arming.miss(probe, sites.method(probe));
      }
    }
  }

  // A method is counted once, since every later call of it would be too large as well.
  private void tooLarge(Arming.Watch watch, boolean counts) {
    if (counts && !watch.wasTooLarge) {
      journal.countTooLarge();
    }
    watch.wasTooLarge |= counts;
    watch.eager = 0;
    watch.used = watch.quota;
  }

  private static void claim(OpenCapture capture, int probe) {
    if (HoldfastHooks.MARKS[probe] != HoldfastHooks.QUIET) {
      capture.found.add(probe);
      HoldfastHooks.MARKS[probe] = HoldfastHooks.QUIET;
    }
  }

  private static boolean isNothing(@Nullable Object result) {
    return result == null
        || Boolean.FALSE.equals(result)
        || (result instanceof Optional && !((Optional<?>) result).isPresent());
  }
}
