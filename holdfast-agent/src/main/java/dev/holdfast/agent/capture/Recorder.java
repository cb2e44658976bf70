package dev.holdfast.agent.capture;

import dev.holdfast.agent.bridge.HoldfastHooks;
import dev.holdfast.agent.jvm.JdkAccess;
import dev.holdfast.agent.probe.Scope;
import dev.holdfast.agent.probe.Signature;
import dev.holdfast.agent.probe.Sites;
import dev.holdfast.agent.probe.StaticFields;
import org.jspecify.annotations.Nullable;

/** Answers the hooks, on the program's threads. Nothing that goes wrong here reaches them. */
public final class Recorder extends HoldfastHooks {
  /** How often {@link #tick} is to be called. */
  public static final int TICK_MILLIS = 250;

  private final Sites sites;
  private final Scope scope;
  private final Journal journal;
  private final Captures captures;
  private final BusyThreads threads;

  public Recorder(Sites sites, Scope scope, Journal journal, JdkAccess jdk) {
    this.sites = sites;
    this.scope = scope;
    this.journal = journal;
    captures = new Captures(sites, journal, new ClassFacts(scope, jdk));
    threads = captures.threads;
  }

  public void tick() {
    try {
      captures.tick();
      journal.progress(false);
    } catch (Throwable e) {
      recover(null, e);
    }
  }

  /** Calls that are not captured from now on are lost, so more is spent on capturing them. */
  public void mainCannotBeReplayed() {
    try {
      captures.arming.mainCannotBeReplayed();
    } catch (Throwable e) {
      recover(null, e);
    }
  }

  public void finish() {
    try {
      captures.coverage.onShutdown();
      journal.finish();
    } catch (Throwable e) {
      recover(null, e);
    }
  }

  public void setPaused(boolean paused) {
    captures.arming.setPaused(paused);
  }

  public boolean isPaused() {
    return captures.arming.isPaused();
  }

  @Override
  protected void onMain(String @Nullable [] arguments) {
    try {
      journal.mainStarted(String.valueOf(scope.mainClass), arguments);
    } catch (Throwable e) {
      recover(null, e);
    }
  }

  @Override
  protected void onSecret(Object value, String name) {
    try {
      journal.learnSecret(name, value);
    } catch (Throwable e) {
      recover(null, e);
    }
  }

  @Override
  protected void onInput() {
    mainCannotBeReplayed();
  }

  @Override
  protected boolean onEnter(int method) {
    ThreadCalls calls = threads.own();
    try {
      return (calls == null || !calls.inAgent) && captures.enter(calls, method);
    } catch (Throwable e) {
      recover(calls, e);
      return false;
    }
  }

  @Override
  protected void onBegin(@Nullable Object receiver, @Nullable Object[] arguments, int method) {
    ThreadCalls calls = threads.own();
    try {
      if (calls == null) {
        calls = captures.start(method);
      }
      calls.inAgent = true;
      captures.open(calls, method, receiver, arguments);
      leaveAgent(calls);
    } catch (Throwable e) {
      recover(calls, e);
    }
  }

  @Override
  protected void onExit(@Nullable Object result, int method) {
    ThreadCalls calls = watched();
    if (calls != null) {
      try {
        captures.leave(calls, method, result, null);
        leaveAgent(calls);
      } catch (Throwable e) {
        recover(calls, e);
      }
    }
  }

  @Override
  protected void onThrow(Throwable thrown, int method, boolean leaves) {
    ThreadCalls calls = enterAgent();
    if (calls != null) {
      try {
        // Frames above this method's belong to constructors that were never seen to end.
        int frames =
            sites.method(method).isRoot
                ? calls.frames.lastIndexOf(method) + 1
                : calls.frames.size();
        for (OpenCapture open = calls.innermost; open != null; open = open.enclosing) {
          open.conversation.threw(thrown, method, frames);
        }
        if (leaves) {
          captures.leave(calls, method, null, thrown);
        }
        leaveAgent(calls);
      } catch (Throwable e) {
        recover(calls, e);
      }
    }
  }

  @Override
  protected void onProbe(int probe) {
    ThreadCalls calls = threads.own();
    try {
      if (calls == null || !calls.inAgent) {
        captures.hit(calls, probe);
      }
    } catch (Throwable e) {
      recover(calls, e);
    }
  }

  @Override
  protected void onCall(@Nullable Object receiver, int call, int method) {
    ThreadCalls calls = enterAgent();
    if (calls != null) {
      try {
        for (OpenCapture open = calls.innermost; open != null; open = open.enclosing) {
          open.conversation.call(receiver, sites.member(call), method, calls.frames.size());
        }
        leaveAgent(calls);
      } catch (Throwable e) {
        recover(calls, e);
      }
    }
  }

  @Override
  protected void onArgument(@Nullable Object argument) {
    ThreadCalls calls = enterAgent();
    if (calls != null) {
      try {
        for (OpenCapture open = calls.innermost; open != null; open = open.enclosing) {
          open.conversation.argument(argument);
        }
        leaveAgent(calls);
      } catch (Throwable e) {
        recover(calls, e);
      }
    }
  }

  @Override
  protected void onAnswer(@Nullable Object answer, int call) {
    ThreadCalls calls = enterAgent();
    if (calls != null) {
      try {
        for (OpenCapture open = calls.innermost; open != null; open = open.enclosing) {
          open.conversation.answer(answer, sites.member(call), calls.frames.size());
        }
        leaveAgent(calls);
      } catch (Throwable e) {
        recover(calls, e);
      }
    }
  }

  @Override
  protected void onStaticRead(@Nullable Object value, int number) {
    ThreadCalls calls = enterAgent();
    if (calls != null) {
      try {
        Signature named = sites.member(number);
        StaticFields.Field field = sites.statics.resolve(named);
        for (OpenCapture open = calls.innermost;
            open != null && field != null;
            open = open.enclosing) {
          open.readStatic(field, named.narrowResult(value));
          captures.noteCollaborators(calls, open);
        }
        leaveAgent(calls);
      } catch (Throwable e) {
        recover(calls, e);
      }
    }
  }

  @Override
  protected void onStaticWrite(int number) {
    ThreadCalls calls = watched();
    try {
      StaticFields.Field field = sites.statics.resolve(sites.member(number));
      if (field != null) {
        OpenCapture open = calls == null ? null : calls.innermost;
        for (; open != null; open = open.enclosing) {
          open.writeStatic(field);
        }
        onWrite(field);
      }
    } catch (Throwable e) {
      recover(calls, e);
    }
  }

  @Override
  protected void onWrite(@Nullable Object target) {
    try {
      Thread writer = Thread.currentThread();
      for (ThreadCalls calls : threads.all()) {
        if (calls.thread != writer && target != null) {
          calls.noteForeignWrite(target);
        }
      }
    } catch (Throwable e) {
      recover(null, e);
    }
  }

  /** This thread's calls, if it has a capture open and the hook is the program's own doing. */
  private @Nullable ThreadCalls watched() {
    ThreadCalls calls = threads.own();
    return calls == null || calls.inAgent ? null : calls;
  }

  // Reflection can load classes, which runs the program's class loaders, which may have probes.
  private @Nullable ThreadCalls enterAgent() {
    ThreadCalls calls = watched();
    if (calls != null) {
      calls.inAgent = true;
    }
    return calls;
  }

  private void leaveAgent(ThreadCalls calls) {
    calls.inAgent = false;
    captures.release(calls);
  }

  private void recover(@Nullable ThreadCalls calls, Throwable fault) {
    try {
      if (calls != null) {
        captures.abandon(calls);
      }
      journal.fault(fault);
    } catch (Throwable outOfStackOrMemory) {
      // The captures that are still open will be given up as too old.
    }
  }
}
