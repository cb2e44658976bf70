package dev.holdfast.worker.guard;

import java.lang.reflect.Field;
import java.security.ProtectionDomain;

/** Defines classes in the boot class loader, where the JDK's own classes can call them. */
public final class JdkClasses {
  private JdkClasses() {}

  public static Class<?> define(String internalName, byte[] bytes)
      throws ReflectiveOperationException {
    boolean java8 = System.getProperty("java.specification.version").equals("1.8");
    Class<?> unsafe = Class.forName(java8 ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    return (Class<?>)
        unsafe
            .getMethod(
                "defineClass",
                String.class,
                byte[].class,
                int.class,
                int.class,
                ClassLoader.class,
                ProtectionDomain.class)
            .invoke(instance.get(null), internalName, bytes, 0, bytes.length, null, null);
  }
}
