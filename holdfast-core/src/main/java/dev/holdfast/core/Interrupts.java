package dev.holdfast.core;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** While open, the first Ctrl-C or kill runs an action. A second one ends the JVM as usual. */
public final class Interrupts implements AutoCloseable {
  private static final int INTERRUPTED = 130;

  private static volatile boolean wasSignalled;

  private final Map<String, Object> previousHandlers = new HashMap<>();
  private final AtomicBoolean interrupted = new AtomicBoolean();
  private final Runnable action;

  private Interrupts(Runnable action) {
    this.action = action;
  }

  /** The action runs on a thread of its own. */
  public static Interrupts run(Runnable action) {
    Interrupts interrupts = new Interrupts(action);
    Object handler = handlerThatRuns(interrupts::interrupt);
    for (String signal : List.of("INT", "TERM")) {
      interrupts.previousHandlers.put(signal, install(signal, handler));
    }
    return interrupts;
  }

  @Override
  public void close() {
    previousHandlers.forEach(Interrupts::install);
  }

  /** Whether any instance has handled a signal, so that the command is ending by itself. */
  static boolean wasSignalled() {
    return wasSignalled;
  }

  private void interrupt() {
    wasSignalled = true;
    if (interrupted.getAndSet(true)) {
      System.exit(INTERRUPTED);
    }
    action.run();
  }

  // By reflection, because javac warns of every mention of sun.misc and cannot be told not to.
  private static Object handlerThatRuns(Runnable runnable) {
    try {
      return MethodHandleProxies.asInterfaceInstance(
          Class.forName("sun.misc.SignalHandler"),
          MethodHandles.dropArguments(
              MethodHandles.publicLookup()
                  .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                  .bindTo(runnable),
              0,
              Object.class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Object install(String name, Object handler) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      return signal
          .getMethod("handle", signal, Class.forName("sun.misc.SignalHandler"))
          .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
