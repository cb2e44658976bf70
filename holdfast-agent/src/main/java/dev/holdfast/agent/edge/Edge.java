package dev.holdfast.agent.edge;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.state.Types;
import dev.holdfast.runtime.tape.Loggers;
import java.io.OutputStream;
import java.io.Writer;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells collaborators, which tests replace by stubs, from the objects that tests build. */
public final class Edge {
  /** How many fields away from a socket or connection a class still counts as holding it. */
  private static final int HOLDING_DEPTH = 2;

  private static final String[] PROXY_PLUMBING = {
    "java.io.Serializable", "org.springframework.aop.", "org.springframework.cglib.",
    "org.springframework.core.", "org.springframework.transaction.interceptor.", "net.sf.cglib.",
    "org.hibernate.proxy.", "org.mockito."
  };

  private static final String[] JDK_VALUES = {
    "[", "java/lang/", "java/util/", "java/time/", "java/math/", "java/text/", "java/awt/"
  };
  private static final String[] JDK_CALLBACKS = {
    "java/lang/Runnable",
    "java/lang/AutoCloseable",
    "java/lang/Iterable",
    "java/util/function/",
    "java/util/Comparator",
    "java/util/concurrent/Callable",
    "java/util/concurrent/Executor"
  };

  private Edge() {}

  /**
   * The stable, accessible type by which an object would be mocked, or null if it is no
   * collaborator. It depends only on the object's class and takes reflection, so cache it by class.
   */
  public static @Nullable Class<?> stubType(Object live, Rules rules) {
    return stubTypeOfClass(live.getClass(), rules);
  }

  public static @Nullable Class<?> stubTypeOfClass(Class<?> type, Rules rules) {
    if (isValue(type) || Loggers.owns(type.getName())) {
      return null;
    }
    List<Class<?>> supertypes = supertypes(type);
    Class<?> chosen = null;
    for (Class<?> supertype : supertypes) {
      if (rules.isNeverStub(supertype.getName())) {
        return null;
      }
      if (chosen == null && isNameable(supertype) && rules.isStub(supertype.getName())) {
        chosen = supertype;
      }
    }
    if (chosen != null) {
      return chosen;
    }
    boolean isProxy = Types.isProxy(type);
    if (rules.includesClass(type.getName()) && !isProxy) {
      return holdsClientSocket(type) ? stableType(supertypes) : null;
    }
    if (isLambda(type)) {
      return Types.isJdk(type) || rules.includesClass(hostOf(type)) ? null : stableType(supertypes);
    }
    Class<?> known = bestKnown(supertypes);
    // A repository's own interface says more than the marker that made it known.
    if (known != null && !known.getName().endsWith(".Repository")) {
      return known;
    }
    return isProxy || known != null || holdsEdge(type, HOLDING_DEPTH)
        ? stableType(supertypes)
        : null;
  }

  /** The type by which a collaborator's answer is mocked if it is an outlet, as a response's is. */
  public static @Nullable Class<?> outletType(Object answer) {
    if (!(answer instanceof Writer) && !(answer instanceof OutputStream)) {
      return null;
    }
    Class<?> type = answer.getClass();
    while (!Modifier.isPublic(type.getModifiers())
        || !(type.getName().startsWith("java") || type.getName().startsWith("jakarta."))) {
      type = type.getSuperclass();
    }
    return type;
  }

  /** The nearest supertype that a test can name, or null if there is none. */
  public static @Nullable Class<?> stableType(Class<?> type) {
    return stableType(supertypes(type));
  }

  /** Whether a call on a variable of this type, an internal name, may reach a collaborator. */
  public static boolean mayBeCalledAs(String internalName, Rules rules) {
    return !startsWithAny(internalName, JDK_VALUES)
        || startsWithAny(internalName, JDK_CALLBACKS)
        || rules.isStub(internalName.replace('/', '.'));
  }

  public static boolean isValue(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return type.isArray()
        || type == String.class
        || Enum.class.isAssignableFrom(type)
        || Number.class.isAssignableFrom(type)
        || Throwable.class.isAssignableFrom(type)
        || (parent != null && parent.getName().equals("java.lang.Record"));
  }

  private static boolean isLambda(Class<?> type) {
    return type.isSynthetic() && type.getName().contains("$$Lambda");
  }

  /** The name of the class, or of the class in which a lambda was written. */
  public static String hostOf(Class<?> type) {
    String name = type.getName();
    return isLambda(type) ? name.substring(0, name.indexOf("$$Lambda")) : name;
  }

  private static boolean isNameable(Class<?> type) {
    return type != Object.class
        && !Types.isProxy(type)
        && !type.isSynthetic()
        && !Modifier.isPrivate(type.getModifiers())
        && !isLocal(type.getName())
        && !startsWithAny(type.getName(), PROXY_PLUMBING);
  }

  // By name: asking the class would load its enclosing class.
  private static boolean isLocal(String className) {
    int dollar = className.lastIndexOf('$');
    return dollar >= 0
        && dollar + 1 < className.length()
        && Character.isDigit(className.charAt(dollar + 1));
  }

  private static @Nullable Class<?> stableType(List<Class<?>> supertypes) {
    for (Class<?> supertype : supertypes) {
      if (isNameable(supertype)) {
        return supertype;
      }
    }
    return null;
  }

  private static @Nullable Class<?> bestKnown(List<Class<?>> supertypes) {
    Class<?> best = null;
    int bestRank = Integer.MAX_VALUE;
    for (Class<?> supertype : supertypes) {
      int rank = KnownTypes.rank(supertype);
      if (rank >= 0 && rank < bestRank) {
        best = supertype;
        bestRank = rank;
      }
    }
    return best;
  }

  /** The class and its superclasses, then their interfaces, nearest first. */
  private static List<Class<?>> supertypes(Class<?> type) {
    List<Class<?>> all = new ArrayList<>();
    for (Class<?> next = type; next != null && next != Object.class; next = next.getSuperclass()) {
      all.add(next);
    }
    for (int i = 0; i < all.size(); i++) {
      for (Class<?> implemented : all.get(i).getInterfaces()) {
        if (!all.contains(implemented)) {
          all.add(implemented);
        }
      }
    }
    return all;
  }

  private static boolean holdsClientSocket(Class<?> type) {
    for (Class<?> held : heldTypes(type)) {
      if (KnownTypes.isClientSocket(held)) {
        return true;
      }
    }
    return false;
  }

  private static boolean holdsEdge(Class<?> type, int depth) {
    for (Class<?> held : heldTypes(type)) {
      if (bestKnown(supertypes(held)) != null || (depth > 1 && holdsEdge(held, depth - 1))) {
        return true;
      }
    }
    return false;
  }

  private static List<Class<?>> heldTypes(Class<?> type) {
    List<Class<?>> held = new ArrayList<>();
    try {
      for (Class<?> next = type; next != null && !Types.isJdk(next); next = next.getSuperclass()) {
        for (Field field : next.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
            held.add(field.getType());
          }
        }
      }
    } catch (LinkageError e) {
      // An optional dependency is absent; the fields that could be read will do.
    }
    return held;
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
