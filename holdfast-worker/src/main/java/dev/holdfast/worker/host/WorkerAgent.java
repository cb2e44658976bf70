package dev.holdfast.worker.host;

import dev.holdfast.runtime.tape.ModuleAccess;
import dev.holdfast.runtime.tape.TapeAgent;
import dev.holdfast.worker.guard.Fence;
import dev.holdfast.worker.guard.Guards;
import java.lang.instrument.Instrumentation;
import java.util.List;
import net.bytebuddy.agent.Installer;

/** Prepares a worker JVM before any other code runs in it. */
public final class WorkerAgent {
  private WorkerAgent() {}

  public static void premain(String options, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    armSandbox(instrumentation);
    // Mockito finds it here, and so need not attach.
    Installer.premain("", instrumentation);
    TapeAgent.install(instrumentation);
  }

  /** All that {@link IsolatedWorker} needs: its tests attach the Tape themselves. */
  public static void armSandbox(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    ignoreCtrlC();
    Host.instrumentation = instrumentation;
    openJavaBase(instrumentation);
    try {
      Guards.arm(instrumentation);
    } catch (UnsupportedOperationException e) {
      System.err.println(e.getMessage());
      Guards.halt(Wire.CANNOT_GUARD);
    }
  }

  /** For {@link FenceAgent}, which calls it in a class loader of its own. */
  public static void raiseFence(Instrumentation instrumentation, List<String> hosts)
      throws ReflectiveOperationException {
    openJavaBase(instrumentation);
    Fence.raise(instrumentation, hosts);
  }

  /** A terminal signals the whole process group. The controller passes it on as a request. */
  private static void ignoreCtrlC() throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    signal
        .getMethod("handle", signal, handler)
        .invoke(
            null,
            signal.getConstructor(String.class).newInstance("INT"),
            handler.getField("SIG_IGN").get(null));
  }

  /** Only to the worker's classes: the program, in its own loader, meets the usual limits. */
  public static void openJavaBase(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    if (System.getProperty("java.specification.version").equals("1.8")) {
      return;
    }
    Object javaBase = Class.class.getMethod("getModule").invoke(Object.class);
    ModuleAccess.openPackages(instrumentation, javaBase, WorkerAgent.class);
  }
}
