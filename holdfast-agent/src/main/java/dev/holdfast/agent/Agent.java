package dev.holdfast.agent;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's way in. It loads the rest of the agent in a class loader of its own, so that packages
 * which are opened to the agent stay closed to the program.
 */
public final class Agent {
  private static @Nullable BiConsumer<String, Instrumentation> isolated;

  private Agent() {}

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    enter("launch:" + (options == null ? "" : options), instrumentation);
  }

  public static void agentmain(@Nullable String request, Instrumentation instrumentation) {
    enter("attach:" + (request == null ? "" : request), instrumentation);
  }

  @SuppressWarnings("unchecked") // The two loaders share only the JDK's types.
  private static synchronized void enter(String request, Instrumentation instrumentation) {
    try {
      if (isolated == null) {
        URL jar = Agent.class.getProtectionDomain().getCodeSource().getLocation();
        ClassLoader loader =
            new URLClassLoader(new URL[] {jar}, ClassLoader.getSystemClassLoader().getParent());
        Class<?> door = loader.loadClass("dev.holdfast.agent.session.Door");
        isolated = (BiConsumer<String, Instrumentation>) door.getConstructor().newInstance();
      }
      isolated.accept(request, instrumentation);
    } catch (Throwable e) {
      // Thrown from here, it would end the JVM.
      Object problem = e instanceof IllegalArgumentException ? e.getMessage() : e;
      System.err.println("holdfast: not recording: " + problem);
    }
  }
}
