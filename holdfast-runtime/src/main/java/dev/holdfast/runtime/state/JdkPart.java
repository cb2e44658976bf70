package dev.holdfast.runtime.state;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works on the JDK's part of a program's object, going past the program's overrides. */
final class JdkPart {
  private static final PerClass<String, MethodHandle> HANDLES = new PerClass<>();
  private static final PerClass<Constructor<?>, Constructor<?>> CONSTRUCTORS = new PerClass<>();

  private JdkPart() {}

  /** Makes a {@code type} by running only a constructor of its JDK superclass. */
  static Object construct(Class<?> type, Constructor<?> inherited, @Nullable Object[] arguments)
      throws ReflectiveOperationException {
    Map<Constructor<?>, Constructor<?>> known = CONSTRUCTORS.get(type);
    Constructor<?> constructor = known.get(inherited);
    if (constructor == null) {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      constructor =
          (Constructor<?>)
              factory
                  .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                  .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, inherited);
      known.put(inherited, constructor);
    }
    return constructor.newInstance(arguments);
  }

  /** Calls a public method as {@code super.name(...)} would in the program's topmost class. */
  static @Nullable Object call(
      Object target, String name, Class<?>[] parameters, @Nullable Object... arguments)
      throws ReflectiveOperationException {
    Map<String, MethodHandle> known = HANDLES.get(target.getClass());
    String key = name + Arrays.toString(parameters);
    MethodHandle handle = known.get(key);
    if (handle == null) {
      handle = find(target.getClass(), name, parameters);
      known.put(key, handle);
    }
    try {
      return handle.bindTo(target).invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new InvocationTargetException(e);
    }
  }

  /** The result of a public getter, as the JDK implements it. */
  static @Nullable Object read(Object live, String getter) {
    try {
      return Types.isJdk(live.getClass())
          ? live.getClass().getMethod(getter).invoke(live)
          : call(live, getter, new Class<?>[0]);
    } catch (ReflectiveOperationException e) {
      throw new Unreadable("the JDK's part of it cannot be read");
    }
  }

  private static MethodHandle find(Class<?> type, String name, Class<?>[] parameters)
      throws ReflectiveOperationException {
    Class<?> jdk = Types.jdkPart(type);
    Class<?> topmost = type;
    while (topmost.getSuperclass() != jdk) {
      topmost = topmost.getSuperclass();
    }
    Class<?> result = jdk.getMethod(name, parameters).getReturnType();
    return lookupIn(topmost)
        .findSpecial(jdk, name, MethodType.methodType(result, parameters), topmost);
  }

  private static MethodHandles.Lookup lookupIn(Class<?> type) throws ReflectiveOperationException {
    try {
      return (MethodHandles.Lookup)
          MethodHandles.class
              .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
              .invoke(null, type, MethodHandles.lookup());
    } catch (NoSuchMethodException java8) {
      Constructor<MethodHandles.Lookup> lookup =
          MethodHandles.Lookup.class.getDeclaredConstructor(Class.class);
      lookup.setAccessible(true);
      return lookup.newInstance(type);
    }
  }
}
