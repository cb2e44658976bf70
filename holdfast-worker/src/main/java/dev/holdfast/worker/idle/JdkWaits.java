package dev.holdfast.worker.idle;

import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.guard.JdkClasses;
import dev.holdfast.worker.host.Host;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Makes the JDK's locks, queues, executors and timers read and wait on the {@link VirtualClock}.
 */
final class JdkWaits implements ClassFileTransformer, Opcodes {
  private static final String BRIDGE = "java/lang/HoldfastTime";
  private static final String THREAD = "java/lang/Thread";
  private static final int EXTRA_STACK = 2;

  /** Other classes of the package neither wait nor read the clock, and are costly to redefine. */
  private static final Pattern EXCLUDED =
      Pattern.compile(".*(/atomic/|/Concurrent|/CopyOnWrite|/ThreadLocalRandom|\\$\\$Lambda).*");

  private static boolean isInstalled;

  private JdkWaits() {}

  static void install() {
    if (!isInstalled) {
      isInstalled = true;
      Guards.unguarded(JdkWaits::defineBridge);
      Guards.unguarded(JdkWaits::redefineClasses);
    }
  }

  private static Class<?> defineBridge() throws IOException, ReflectiveOperationException {
    ClassWriter writer = new ClassWriter(0);
    try (InputStream in = TimeBridge.class.getResourceAsStream("TimeBridge.class")) {
      SimpleRemapper renaming =
          new SimpleRemapper(ASM9, Type.getInternalName(TimeBridge.class), BRIDGE);
      new ClassReader(in).accept(new ClassRemapper(writer, renaming), 0);
    }
    Class<?> bridge = JdkClasses.define(BRIDGE, writer.toByteArray());
    bridge.getField("offsetNanos").set(null, (LongSupplier) VirtualClock::getOffsetNanos);
    bridge.getField("onPark").set(null, (LongUnaryOperator) Waits::beforePark);
    bridge.getField("onParkEnd").set(null, (Runnable) Waits::afterPark);
    bridge.getField("onUnpark").set(null, (Consumer<Object>) Waits::beforeUnpark);
    bridge.getField("onWait").set(null, (ObjLongConsumer<Object>) JdkWaits::waitUnchecked);
    return bridge;
  }

  private static Class<?>[] redefineClasses() throws UnmodifiableClassException {
    Instrumentation instrumentation = Host.instrumentation();
    instrumentation.addTransformer(new JdkWaits(), true);
    Class<?>[] classes =
        Arrays.<Class<?>>stream(instrumentation.getAllLoadedClasses())
            .filter(type -> isRewritten(Type.getInternalName(type)))
            .filter(instrumentation::isModifiableClass)
            .toArray(Class<?>[]::new);
    instrumentation.retransformClasses(classes);
    return classes;
  }

  @SuppressWarnings("unchecked") // The rewritten call site expects InterruptedException.
  private static <T extends Exception> void waitUnchecked(Object monitor, long millis) throws T {
    try {
      Waits.waitOn(monitor, millis);
    } catch (InterruptedException e) {
      throw (T) e;
    }
  }

  private static boolean isRewritten(String internalName) {
    return internalName.equals(THREAD)
        || internalName.startsWith("java/util/Timer")
        || (internalName.startsWith("java/util/concurrent/")
            && !EXCLUDED.matcher(internalName).matches());
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (loader != null || name == null || !isRewritten(name)) {
      return null;
    }
    ClassReader reader = new ClassReader(original);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] exceptions) {
            MethodVisitor next =
                super.visitMethod(access, method, descriptor, signature, exceptions);
            return name.equals(THREAD) && !method.equals("join") ? next : new CallRewriter(next);
          }
        },
        0);
    return writer.toByteArray();
  }

  private static final class CallRewriter extends MethodVisitor {
    CallRewriter(MethodVisitor next) {
      super(ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      boolean isUnsafe = owner.endsWith("misc/Unsafe");
      if (owner.equals("java/lang/System")
          && (name.equals("nanoTime") || name.equals("currentTimeMillis"))) {
        callBridge(name, descriptor);
      } else if (WaitProbes.isTimedWait(opcode, name, descriptor)) {
        callBridge("waitOn", WaitProbes.addReceiver(descriptor));
      } else if (isUnsafe && name.equals("park")) {
        callBridge("beforePark", "(ZJ)J");
        // Puts isAbsolute, now always false, back below the time.
        super.visitInsn(ICONST_0);
        super.visitInsn(DUP_X2);
        super.visitInsn(POP);
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        callBridge("afterPark", "()V");
      } else {
        if (isUnsafe && name.equals("unpark")) {
          super.visitInsn(DUP);
          callBridge("beforeUnpark", "(Ljava/lang/Object;)V");
        }
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
    }

    private void callBridge(String name, String descriptor) {
      super.visitMethodInsn(INVOKESTATIC, BRIDGE, name, descriptor, false);
    }
  }
}
