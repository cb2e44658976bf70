package dev.holdfast.agent.capture;

import dev.holdfast.agent.edge.Edge;
import dev.holdfast.agent.edge.InlineMocks;
import dev.holdfast.agent.jvm.JdkAccess;
import dev.holdfast.agent.probe.Scope;
import dev.holdfast.agent.probe.Signature;
import dev.holdfast.runtime.state.Types;
import dev.holdfast.runtime.tape.Loggers;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** What capturing needs to know of the classes that it meets, worked out once for each. */
final class ClassFacts extends ClassValue<ClassFacts.Facts> {
  private final Scope scope;
  private final JdkAccess jdk;

  static final class Facts {
    private static final int MOST_MACHINES = 8;

    final boolean isIncluded;
    final boolean isLogger;
    private final @Nullable String stubType;
    private final List<WeakReference<Object>> machines = new CopyOnWriteArrayList<>();
    private final Map<Signature, Boolean> overrides = new ConcurrentHashMap<>();
    private volatile @Nullable String machineType;
    private volatile @Nullable IdentityHashMap<Object, String> namedInstances;

    Facts(@Nullable String stubType, boolean isIncluded, boolean isLogger) {
      this.stubType = stubType;
      this.isIncluded = isIncluded;
      this.isLogger = isLogger;
    }

    /** Null unless this instance is a collaborator. */
    @Nullable String stubTypeOf(Object live) {
      if (machineType != null) {
        for (WeakReference<Object> machine : machines) {
          if (machine.get() == live) {
            return machineType;
          }
        }
      }
      return stubType == null && InlineMocks.isMock(live) ? live.getClass().getName() : stubType;
    }

    /** See {@link Machinery}. */
    void addMachine(Object live) {
      Class<?> type = Edge.stableType(live.getClass());
      if (type != null && machines.size() < MOST_MACHINES) {
        machines.add(new WeakReference<>(live));
        machineType = type.getName();
      }
    }
  }

  ClassFacts(Scope scope, JdkAccess jdk) {
    this.scope = scope;
    this.jdk = jdk;
  }

  @Override
  protected Facts computeValue(Class<?> type) {
    Class<?> stubType = Edge.stubTypeOfClass(type, scope.rules());
    if (stubType == null) {
      for (Class<?> next = type; next != null; next = next.getSuperclass()) {
        jdk.openModuleOf(next);
      }
    }
    return new Facts(
        stubType == null ? null : stubType.getName(),
        includes(Edge.hostOf(type)),
        Loggers.owns(type.getName()));
  }

  /** False for values, for objects with a stub type of their own, and for never-stub classes. */
  boolean mayBeStub(Object live) {
    Class<?> type = live.getClass();
    return get(type).stubTypeOf(live) == null
        && !Edge.isValue(type)
        && !(live instanceof Collection)
        && !(live instanceof Map)
        && !scope.rules().isNeverStub(type.getName());
  }

  boolean includes(String className) {
    return scope.rules().includesClass(className);
  }

  /** Owner#NAME if the object is one of its class's constants. */
  @Nullable String constantName(Object live, Facts facts) {
    IdentityHashMap<Object, String> names = facts.namedInstances;
    if (names == null) {
      Class<?> type = live.getClass();
      if (Types.isJdk(type) || type.isArray() || live instanceof Enum) {
        names = new IdentityHashMap<>(0);
      } else if (jdk.isInitialized(type)) {
        names = NamedInstances.of(type);
      } else {
        // Reading its static fields could wait for another thread, and so deadlock the program.
        return null;
      }
      facts.namedInstances = names;
    }
    return names.isEmpty() ? null : names.get(live);
  }

  /** Whether the method, on such a receiver, can only have been reached by a super call. */
  boolean overrides(Class<?> receiver, Signature method) {
    if (receiver.getName().equals(method.owner)) {
      return false;
    }
    Map<Signature, Boolean> known = get(receiver).overrides;
    Boolean overrides = known.get(method);
    if (overrides == null) {
      overrides = Types.isProxy(receiver) || declaresBelowOwner(receiver, method);
      known.put(method, overrides);
    }
    return overrides;
  }

  private static boolean declaresBelowOwner(Class<?> receiver, Signature method) {
    try {
      for (Class<?> type = receiver;
          type != null && !type.getName().equals(method.owner);
          type = type.getSuperclass()) {
        for (Method declared : type.getDeclaredMethods()) {
          if (declared.getName().equals(method.name)
              && !declared.isBridge()
              && !Modifier.isPrivate(declared.getModifiers())
              && Type.getMethodDescriptor(declared).equals(method.descriptor)) {
            return true;
          }
        }
      }
      return false;
    } catch (LinkageError optionalDependencyIsAbsent) {
      return false;
    }
  }
}
