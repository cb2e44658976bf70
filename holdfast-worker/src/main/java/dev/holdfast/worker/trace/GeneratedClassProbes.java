package dev.holdfast.worker.trace;

import dev.holdfast.runtime.state.Types;
import java.lang.instrument.ClassFileTransformer;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reports the calls on subclass proxies, such as CGLIB's and Byte Buddy's. The program defines
 * their classes itself, so they never pass the {@link Instrumenter}.
 */
public final class GeneratedClassProbes implements ClassFileTransformer {
  private static final int PROBE_STACK = 6;

  /** The calls in progress on the traced thread, innermost first. */
  private static final Deque<ProxyCall> CALLS = new ArrayDeque<>();

  private final ClassLoader programLoader;
  private final ClassPath classPath;

  public GeneratedClassProbes(ClassLoader programLoader, ClassPath classPath) {
    this.programLoader = programLoader;
    this.classPath = classPath;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (!isProgramLoader(loader)) {
      return null;
    }
    ClassReader reader = new ClassReader(bytes);
    String name = reader.getClassName().replace('/', '.');
    boolean reportsOwnCalls =
        name.contains("$MockitoMock$") || "java/lang/reflect/Proxy".equals(reader.getSuperName());
    if (!Types.isProxyName(name)
        || reportsOwnCalls
        || name.matches(".*(FastClass|\\$auxiliary\\$).*")
        || classPath.find(name) != null) {
      return null;
    }
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    for (MethodNode method : type.methods) {
      int excluded =
          Opcodes.ACC_STATIC
              | Opcodes.ACC_PRIVATE
              | Opcodes.ACC_SYNTHETIC
              | Opcodes.ACC_ABSTRACT
              | Opcodes.ACC_NATIVE;
      if ((method.access & excluded) == 0 && !method.name.equals("<init>")) {
        addProbes(name, method, (type.version & 0xffff) >= Opcodes.V1_6);
      }
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    type.accept(writer);
    return writer.toByteArray();
  }

  private boolean isProgramLoader(@Nullable ClassLoader loader) {
    return loader != null && (loader == programLoader || isProgramLoader(loader.getParent()));
  }

  /** Adds the usual call probes, aimed at the hooks of this class. */
  private static void addProbes(String className, MethodNode method, boolean hasFrames) {
    CallProbes.add(
        method, Sites.method(className, method.name, method.desc, method.access, false), hasFrames);
    method.maxStack += PROBE_STACK;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode
          && ((MethodInsnNode) instruction).owner.equals(Type.getInternalName(Hooks.class))) {
        ((MethodInsnNode) instruction).owner = Type.getInternalName(GeneratedClassProbes.class);
      }
    }
  }

  public static void enter(Object proxy, Object @Nullable [] arguments, int site) {
    if (Trace.isTraced()) {
      try {
        Method method = (Method) Sites.method(site).in(proxy.getClass().getClassLoader());
        CALLS.push(new ProxyCall(proxy, method, arguments));
      } catch (ReflectiveOperationException e) {
        InternalErrors.record(e);
        throw new IllegalStateException(e);
      }
    }
  }

  public static void exit(@Nullable Object result, int site) {
    if (Trace.isTraced()) {
      CALLS.pop().reportOutcome(result, null);
    }
  }

  public static void fail(Throwable thrown, int site) {
    if (Trace.isTraced()) {
      CALLS.pop().reportOutcome(null, thrown);
    }
  }
}
