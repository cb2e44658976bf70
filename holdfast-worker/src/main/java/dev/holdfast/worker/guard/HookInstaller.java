package dev.holdfast.worker.guard;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ASM9;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Puts the hooks into the JDK. It stays registered, or Mockito's retransforming would undo them.
 */
final class HookInstaller implements ClassFileTransformer {
  private final List<Hook> hooks;
  private final Set<String> owners = new HashSet<>();
  private final Set<Hook> placed = ConcurrentHashMap.newKeySet();

  /** The JVM swallows what a transformer throws. */
  private volatile @Nullable RuntimeException failure;

  private HookInstaller(List<Hook> hooks) {
    this.hooks = hooks;
    for (Hook hook : hooks) {
      owners.add(hook.owner);
    }
  }

  static void install(
      Instrumentation instrumentation,
      List<Hook> hooks,
      BiConsumer<Hook, @Nullable Object[]> checks) {
    try {
      Gate.define(hooks, checks);
      new HookInstaller(hooks).placeAll(instrumentation);
    } catch (ReflectiveOperationException | UnmodifiableClassException e) {
      throw new UnsupportedOperationException("its classes cannot be hooked: " + e, e);
    }
  }

  private void placeAll(Instrumentation instrumentation) throws UnmodifiableClassException {
    Set<Class<?>> classes = new HashSet<>();
    List<Hook> expected = new ArrayList<>();
    for (Hook hook : hooks) {
      try {
        classes.add(Class.forName(hook.className(), false, null));
        expected.add(hook);
      } catch (ClassNotFoundException e) {
        if (hook.required) {
          expected.add(hook);
        }
      }
    }
    instrumentation.addTransformer(this, true);
    instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
    if (failure != null) {
      throw new UnsupportedOperationException("its classes cannot be read: " + failure, failure);
    }
    Set<String> missing = new TreeSet<>();
    for (Hook hook : expected) {
      if (!placed.contains(hook)) {
        missing.add(hook.toString());
      }
    }
    if (!missing.isEmpty()) {
      throw new UnsupportedOperationException("it lacks " + String.join(", ", missing));
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (loader != null || name == null || !owners.contains(name)) {
      return null;
    }
    try {
      ClassReader reader = new ClassReader(original);
      ClassWriter writer = new ClassWriter(reader, 0);
      reader.accept(new Hooker(name, writer), 0);
      return writer.toByteArray();
    } catch (RuntimeException e) {
      failure = e;
      return null;
    }
  }

  private final class Hooker extends ClassVisitor {
    private final List<Hook> ownHooks = new ArrayList<>();

    Hooker(String owner, ClassVisitor next) {
      super(ASM9, next);
      for (Hook hook : hooks) {
        if (hook.owner.equals(owner)) {
          ownHooks.add(hook);
        }
      }
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      String method = name.concat(descriptor);
      for (Hook hook : ownHooks) {
        if (method.startsWith(hook.method) && (access & (ACC_NATIVE | ACC_ABSTRACT)) == 0) {
          placed.add(hook);
          return new Gate.Call(next, hooks.indexOf(hook), access, name, descriptor);
        }
      }
      return next;
    }
  }
}
