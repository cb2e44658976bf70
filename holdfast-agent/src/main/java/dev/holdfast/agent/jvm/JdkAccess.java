package dev.holdfast.agent.jvm;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reaches into the JDK, on Java 8 and on the module system alike. */
public final class JdkAccess {
  private static final boolean HAS_MODULES = featureVersion() > 8;

  private final Instrumentation instrumentation;
  private final Object unsafe;
  private final Method shouldBeInitialized;
  private final Map<Object, Boolean> opened =
      Collections.synchronizedMap(new WeakHashMap<Object, Boolean>());

  public JdkAccess(Instrumentation instrumentation) throws ReflectiveOperationException {
    this.instrumentation = instrumentation;
    openModuleOf(Object.class);
    Class<?> type = Class.forName(HAS_MODULES ? "jdk.internal.misc.Unsafe" : "sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe = instance.get(null);
    shouldBeInitialized = type.getMethod("shouldBeInitialized", Class.class);
  }

  /** Whether the static initializers of a class and its superclasses have all ended. */
  public boolean isInitialized(Class<?> type) {
    try {
      for (Class<?> next = type; next != null; next = next.getSuperclass()) {
        if ((Boolean) shouldBeInitialized.invoke(unsafe, next)) {
          return false;
        }
      }
      return true;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot ask about " + type.getName(), e);
    }
  }

  public static int featureVersion() {
    String version = System.getProperty("java.specification.version");
    return Integer.parseInt(version.startsWith("1.") ? version.substring(2) : version);
  }

  /** Opens all packages of a class's module, if it has a named one, to the agent alone. */
  public void openModuleOf(Class<?> type) {
    try {
      if (HAS_MODULES) {
        open(type);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot open the module of " + type.getName(), e);
    }
  }

  private void open(Class<?> type) throws ReflectiveOperationException {
    Method getModule = Class.class.getMethod("getModule");
    Class<?> moduleType = getModule.getReturnType();
    Object module = getModule.invoke(type);
    if (!(Boolean) moduleType.getMethod("isNamed").invoke(module) || opened.containsKey(module)) {
      return;
    }
    Set<Object> agent = Collections.singleton(getModule.invoke(JdkAccess.class));
    Map<Object, Set<Object>> opens = new HashMap<>();
    for (Object name : (Set<?>) moduleType.getMethod("getPackages").invoke(module)) {
      opens.put(name, agent);
    }
    Set<?> noSet = Collections.emptySet();
    Map<?, ?> noMap = Collections.emptyMap();
    Instrumentation.class
        .getMethod(
            "redefineModule", moduleType, Set.class, Map.class, Map.class, Set.class, Map.class)
        .invoke(instrumentation, module, noSet, noMap, opens, noSet, noMap);
    opened.put(module, true);
  }

  /** Defines, in the bootstrap loader, the classes that the agent's jar holds under java/lang. */
  public void defineBridge() throws IOException, ReflectiveOperationException, URISyntaxException {
    Method define =
        unsafe
            .getClass()
            .getMethod(
                "defineClass",
                String.class,
                byte[].class,
                int.class,
                int.class,
                ClassLoader.class,
                ProtectionDomain.class);
    URL location = JdkAccess.class.getProtectionDomain().getCodeSource().getLocation();
    try (ZipFile jar = new ZipFile(new File(location.toURI()))) {
      for (Enumeration<? extends ZipEntry> all = jar.entries(); all.hasMoreElements(); ) {
        ZipEntry entry = all.nextElement();
        if (entry.getName().startsWith("java/lang/") && !entry.isDirectory()) {
          byte[] bytes = new byte[(int) entry.getSize()];
          new DataInputStream(jar.getInputStream(entry)).readFully(bytes);
          define.invoke(unsafe, null, bytes, 0, bytes.length, null, null);
        }
      }
    }
  }

  /** The options that the JVM was started with. */
  public List<String> jvmOptions() throws ReflectiveOperationException {
    if (!HAS_MODULES) {
      return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }
    // The management module is slow to start, and a linked image may lack it.
    Method arguments = Class.forName("jdk.internal.misc.VM").getMethod("getRuntimeArguments");
    String[] options = (String[]) arguments.invoke(null);
    return options == null ? Collections.<String>emptyList() : Arrays.asList(options);
  }
}
