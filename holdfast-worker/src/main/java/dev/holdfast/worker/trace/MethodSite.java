package dev.holdfast.worker.trace;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A method or constructor of the program. It outlives class loaders. */
public final class MethodSite {
  public final int id;

  /** The binary name of the declaring class. */
  public final String owner;

  public final String name;
  public final String descriptor;

  /** Whether the user asked for its class to be pinned. */
  public final boolean included;

  private final int access;
  private final boolean constructor;
  private @Nullable Executable resolved;

  MethodSite(int id, String owner, String name, String descriptor, int access, boolean included) {
    this.id = id;
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
    this.access = access;
    this.included = included;
    this.constructor = name.equals("<init>");
  }

  public static String descriptorOf(Executable executable) {
    return executable instanceof Method
        ? Type.getMethodDescriptor((Method) executable)
        : Type.getConstructorDescriptor((java.lang.reflect.Constructor<?>) executable);
  }

  public static String nameOf(Executable executable) {
    return executable instanceof Method ? executable.getName() : "<init>";
  }

  public boolean isConstructor() {
    return constructor;
  }

  public boolean isPrivate() {
    return (access & Opcodes.ACC_PRIVATE) != 0;
  }

  public boolean isPublic() {
    return (access & Opcodes.ACC_PUBLIC) != 0;
  }

  /** Class#method, as the user writes it in a pattern. */
  public String label() {
    return owner + '#' + name;
  }

  public Executable in(ClassLoader loader) throws ReflectiveOperationException {
    Executable known = resolved;
    if (known != null && known.getDeclaringClass().getClassLoader() == loader) {
      return known;
    }
    Class<?> type = Class.forName(owner, false, loader);
    for (Executable candidate :
        constructor ? type.getDeclaredConstructors() : type.getDeclaredMethods()) {
      if (nameOf(candidate).equals(name) && descriptorOf(candidate).equals(descriptor)) {
        resolved = candidate;
        return candidate;
      }
    }
    throw new NoSuchMethodException(toString());
  }

  @Override
  public String toString() {
    return label() + descriptor;
  }
}
