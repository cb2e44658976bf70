package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.V1_6;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Puts the probes of one {@link Detail} into classes, and remembers the result. */
public final class Instrumenter implements ProgramLoader.Rewriter {
  private static final int PROBE_STACK = 6;

  private final Detail detail;
  private final Predicate<String> included;
  private final Consumer<ClassNode> lastStep;
  private final List<Addition> additions = new ArrayList<>();
  private final Map<String, byte[]> finished = new ConcurrentHashMap<>();

  public Instrumenter(Detail detail, Predicate<String> included) {
    this(detail, included, type -> {});
  }

  /** The last step may change each class further, once the probes are in. */
  public Instrumenter(Detail detail, Predicate<String> included, Consumer<ClassNode> lastStep) {
    this.detail = detail;
    this.included = included;
    this.lastStep = lastStep;
  }

  public boolean includes(String className) {
    return included.test(className);
  }

  /** Must come before any class is loaded. */
  public Instrumenter adding(Addition addition) {
    additions.add(addition);
    return this;
  }

  @Override
  public byte[] rewrite(String className, byte[] original, ClassPath classPath) {
    return finished.computeIfAbsent(className, name -> instrument(name, original, classPath));
  }

  private byte[] instrument(String className, byte[] original, ClassPath classPath) {
    // A method that outgrows the JVM's 64 KB loses its state probes, and then all of them.
    Map<String, Integer> overflows = new HashMap<>();
    while (true) {
      try {
        return instrument(className, original, classPath, overflows);
      } catch (MethodTooLargeException e) {
        if (overflows.merge(e.getMethodName() + e.getDescriptor(), 1, Integer::sum) > 2) {
          return original;
        }
      }
    }
  }

  private byte[] instrument(
      String className, byte[] original, ClassPath classPath, Map<String, Integer> overflows) {
    ClassReader reader = new ClassReader(original);
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    boolean isIncluded = included.test(className);
    boolean hasFrames = (type.version & 0xffff) >= V1_6;
    for (MethodNode method : new ArrayList<>(type.methods)) {
      int overflow = overflows.getOrDefault(method.name + method.desc, 0);
      if (method.instructions.size() == 0 || overflow > 1 || isEnumBoilerplate(type, method)) {
        continue;
      }
      MethodSite site =
          Sites.method(className, method.name, method.desc, method.access, isIncluded);
      AbstractInsnNode[] own = method.instructions.toArray();
      if (detail.watchesState() && overflow == 0) {
        StateProbes.add(method, classPath, detail == Detail.EVERYTHING);
      }
      if (isIncluded && isWrittenByHand(type, method)) {
        SlotProbes.add(method, site);
      }
      LimitProbes.add(method);
      CatchProbes.add(method);
      if (detail == Detail.STATE && overflow == 0) {
        OrderProbes.add(method, own);
        MachineProbes.add(method, own);
      }
      if (overflow == 0) {
        additions.forEach(addition -> addition.add(type, method, site, own));
      }

      if (method.name.equals("<clinit>")) {
        CallProbes.addToInitializer(method, site, hasFrames);
      } else if (detail.watchesCalls(isIncluded)
          && (method.access & (ACC_PRIVATE | ACC_SYNTHETIC)) == 0) {
        CallProbes.add(method, site, hasFrames);
      }
      method.maxStack += PROBE_STACK;
    }
    lastStep.accept(type);
    ClassWriter writer = new ClassWriter(reader, 0);
    type.accept(writer);
    return writer.toByteArray();
  }

  static boolean isEnumBoilerplate(ClassNode type, MethodNode method) {
    String signature = method.name + method.desc;
    return "java/lang/Enum".equals(type.superName)
        && (signature.startsWith("values()")
            || signature.startsWith("valueOf(Ljava/lang/String;)"));
  }

  public static boolean isWrittenByHand(ClassNode type, MethodNode method) {
    return ((type.access | method.access) & ACC_SYNTHETIC) == 0
        || method.name.startsWith("lambda$");
  }
}
