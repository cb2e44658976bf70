package dev.holdfast.worker.host;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Starts a worker in a class loader of its own, which leaves the system class loader to the tests.
 * The JVM gets a jar with this class alone.
 */
public final class IsolatedWorker extends URLClassLoader {
  private static final String PACKAGE = "dev.holdfast.worker.host.";

  private static @Nullable ClassLoader workerLoader;

  static {
    registerAsParallelCapable();
  }

  private IsolatedWorker(URL[] jars) {
    super(jars, getSystemClassLoader().getParent());
  }

  public static void premain(String workerClassPath, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    List<URL> jars = new ArrayList<>();
    for (String jar : workerClassPath.split(File.pathSeparator)) {
      jars.add(new File(jar).toURI().toURL());
    }
    workerLoader = new IsolatedWorker(jars.toArray(new URL[0]));
    Class.forName(PACKAGE + "WorkerAgent", true, workerLoader)
        .getMethod("armSandbox", Instrumentation.class)
        .invoke(null, instrumentation);
  }

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Class.forName(PACKAGE + "WorkerMain", true, workerLoader)
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }

  /** The worker drives the JUnit that the tests use. */
  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    return name.startsWith("org.junit.")
        ? getSystemClassLoader().loadClass(name)
        : super.findClass(name);
  }
}
