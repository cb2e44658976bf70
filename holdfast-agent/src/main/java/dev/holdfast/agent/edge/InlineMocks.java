package dev.holdfast.agent.edge;

import dev.holdfast.runtime.state.Fields;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the mocks and spies of Mockito's inline mock maker, its default since Mockito 5. They
 * are instances of the mocked class itself, so only Mockito's own registry tells them apart.
 */
public final class InlineMocks {
  /** Mockito adds this class to the bootstrap class loader before it creates an inline mock. */
  private static final String DISPATCHER =
      "org/mockito/internal/creation/bytebuddy/inject/MockMethodDispatcher";

  private static volatile boolean isDispatcherLoaded;
  private static volatile @Nullable Registry registry;

  private InlineMocks() {}

  /** Call it for each class that the bootstrap class loader defines. */
  public static void onBootstrapClass(String internalName) {
    if (internalName.equals(DISPATCHER)) {
      isDispatcherLoaded = true;
    }
  }

  /** Looks {@code live} up by identity, and runs none of the program's code. */
  public static boolean isMock(Object live) {
    if (!isDispatcherLoaded) {
      return false;
    }
    try {
      Registry current = registry;
      if (current == null) {
        current = new Registry(Class.forName(DISPATCHER.replace('/', '.'), true, null));
        registry = current;
      }
      return current.contains(live);
    } catch (ReflectiveOperationException e) {
      // The mocks of such a release are copied, and the replays that then differ are dropped.
      isDispatcherLoaded = false;
      return false;
    }
  }

  private static final class Registry {
    private final Method isMock;
    private final Map<?, ?> dispatchers;

    Registry(Class<?> dispatcherClass) throws ReflectiveOperationException {
      isMock = dispatcherClass.getMethod("isMock", Object.class);
      dispatchers =
          (Map<?, ?>)
              Objects.requireNonNull(
                  Fields.get(dispatcherClass.getDeclaredField("DISPATCHERS"), null));
    }

    boolean contains(Object live) throws ReflectiveOperationException {
      for (Object dispatcher : dispatchers.values()) {
        if ((Boolean) isMock.invoke(dispatcher, live)) {
          return true;
        }
      }
      return false;
    }
  }
}
