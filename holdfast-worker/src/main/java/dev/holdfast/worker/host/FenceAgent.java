package dev.holdfast.worker.host;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/**
 * Raises the fence in a user's server. This class is the only one that the server can see: it is
 * copied into a jar of its own, with a file that names the hosts and the worker's class path.
 */
public final class FenceAgent {
  public static final String SETTINGS = "holdfast-fence.properties";

  private FenceAgent() {}

  public static void premain(String options, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Properties settings = new Properties();
    try (InputStream file = FenceAgent.class.getResourceAsStream("/" + SETTINGS)) {
      settings.load(file);
    }
    List<URL> jars = new ArrayList<>();
    for (String jar : settings.getProperty("classPath").split(File.pathSeparator)) {
      jars.add(new File(jar).toURI().toURL());
    }
    ClassLoader isolated =
        new URLClassLoader(
            jars.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());
    Class.forName("dev.holdfast.worker.host.WorkerAgent", true, isolated)
        .getMethod("raiseFence", Instrumentation.class, List.class)
        .invoke(null, instrumentation, Arrays.asList(settings.getProperty("hosts").split(" ")));
  }
}
