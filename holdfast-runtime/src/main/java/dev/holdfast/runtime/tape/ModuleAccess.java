package dev.holdfast.runtime.tape;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Opens named modules to the runtime. Reflection stands in for the API of Java 9. */
public final class ModuleAccess {
  private static boolean hasOpenedProgram;

  private ModuleAccess() {}

  /**
   * Opens the modules of the module path. A build opens only the packages that have tests, and a
   * test may set or restore fields in any.
   */
  public static synchronized void openProgram() {
    if (hasOpenedProgram || System.getProperty("jdk.module.path") == null) {
      return;
    }
    hasOpenedProgram = true;
    try {
      Instrumentation instrumentation = TapeAgent.getInstrumentation();
      Class<?> layer = Class.forName("java.lang.ModuleLayer");
      Method getName = Class.forName("java.lang.Module").getMethod("getName");
      for (Object module :
          (Set<?>) layer.getMethod("modules").invoke(layer.getMethod("boot").invoke(null))) {
        if (!getName.invoke(module).toString().matches("(java|jdk)\\..*")) {
          openPackages(instrumentation, module, ModuleAccess.class);
        }
      }
    } catch (IllegalStateException cannotAttach) {
      // A test that needs a closed package fails with the JDK's message, which names it.
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot open the program's modules", e);
    }
  }

  /** Opens every package of {@code module} to the module of {@code reader}. */
  public static void openPackages(Instrumentation instrumentation, Object module, Class<?> reader)
      throws ReflectiveOperationException {
    Class<?> moduleClass = Class.forName("java.lang.Module");
    Object readerModule = Class.class.getMethod("getModule").invoke(reader);
    Map<Object, Set<Object>> opens = new HashMap<>();
    for (Object name : (Set<?>) moduleClass.getMethod("getPackages").invoke(module)) {
      opens.put(name, Collections.singleton(readerModule));
    }
    Set<?> noSet = Collections.emptySet();
    Map<?, ?> noMap = Collections.emptyMap();
    Instrumentation.class
        .getMethod(
            "redefineModule", moduleClass, Set.class, Map.class, Map.class, Set.class, Map.class)
        .invoke(instrumentation, module, noSet, noMap, opens, noSet, noMap);
  }
}
