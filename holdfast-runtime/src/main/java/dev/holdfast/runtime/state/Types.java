package dev.holdfast.runtime.state;

import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Questions about classes that run none of their code. */
public final class Types {
  private static final @Nullable ClassLoader PLATFORM = platformLoader();
  private static final Class<?>[] PRIMITIVES = {
    int.class,
    long.class,
    boolean.class,
    double.class,
    char.class,
    byte.class,
    float.class,
    short.class,
    void.class
  };

  private static final String[] PROXY_MARKS = {
    "$$EnhancerBy",
    "$$SpringCGLIB$$",
    "$HibernateProxy",
    "$$_javassist",
    "_$$_jvst",
    "$$_Weld",
    "_ClientProxy",
    "$ByteBuddy$",
    "$MockitoMock$"
  };

  private Types() {}

  private static @Nullable ClassLoader platformLoader() {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    while (loader.getParent() != null) {
      loader = loader.getParent();
    }
    return loader;
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == PLATFORM;
  }

  /** Whether a framework made this class to stand in for another. */
  public static boolean isProxy(Class<?> type) {
    return isProxyName(type.getName()) || Proxy.class.isAssignableFrom(type);
  }

  public static boolean isProxyName(String className) {
    for (String mark : PROXY_MARKS) {
      if (className.contains(mark)) {
        return true;
      }
    }
    return className.contains(".$Proxy") || className.startsWith("$Proxy");
  }

  /** The class itself if it is the JDK's, or else its nearest superclass that is. */
  static Class<?> jdkPart(Class<?> type) {
    Class<?> part = type;
    while (!isJdk(part) && part.getSuperclass() != null) {
      part = part.getSuperclass();
    }
    return part;
  }

  /** Whether this is a class of the program whose whole state is in {@link Fields#of}. */
  public static boolean isStateInFields(Class<?> type) {
    return !isJdk(type)
        && !Recipes.hasHiddenState(jdkPart(type))
        && Fields.layout(type).problem == null;
  }

  public static boolean isRecord(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return parent != null && parent.getName().equals("java.lang.Record");
  }

  /** Whether this is a string or a boxed primitive, which a snapshot holds as it is. */
  public static boolean isLiteral(Object live) {
    Class<?> type = live.getClass();
    return type == String.class
        || type == Integer.class
        || type == Long.class
        || type == Boolean.class
        || type == Double.class
        || type == Character.class
        || type == Byte.class
        || type == Float.class
        || type == Short.class;
  }

  static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  /** The inverse of {@link Class#getName()}. It does not initialize the class. */
  public static Class<?> named(String name, @Nullable ClassLoader loader)
      throws ClassNotFoundException {
    for (Class<?> primitive : PRIMITIVES) {
      if (primitive.getName().equals(name)) {
        return primitive;
      }
    }
    return Class.forName(name, false, loader);
  }
}
