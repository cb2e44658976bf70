package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.trace.ProgramLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The calls that the source of the act's class makes, whether or not a run reached them. */
final class CallSites {
  private static final ClassValue<ClassNode> CODE =
      new ClassValue<ClassNode>() {
        @Override
        protected ClassNode computeValue(Class<?> type) {
          return read(type);
        }
      };

  /** The calls in the act's own method. */
  final List<MethodInsnNode> inMethod = new ArrayList<>();

  private final Set<String> resultsIgnored = new HashSet<>();

  CallSites(Op act) {
    if (!(act instanceof Invoke)
        || !ProgramLoader.loaded(((Invoke) act).target.getDeclaringClass())) {
      return;
    }
    Executable target = ((Invoke) act).target;
    String own = target instanceof Method ? key((Method) target) : "";
    for (MethodNode method : CODE.get(target.getDeclaringClass()).methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode) {
          note((MethodInsnNode) instruction, own.equals(method.name + method.desc));
        }
      }
    }
  }

  private void note(MethodInsnNode call, boolean isInMethod) {
    int next = call.getNext().getOpcode();
    if (next == Opcodes.POP || next == Opcodes.POP2) {
      resultsIgnored.add(call.name + call.desc);
    }
    if (isInMethod) {
      inMethod.add(call);
    }
  }

  boolean ignoresResultOf(Method method) {
    return resultsIgnored.contains(key(method));
  }

  static ClassNode getCode(Class<?> programClass) {
    return CODE.get(programClass);
  }

  static String key(Method method) {
    return method.getName() + Type.getMethodDescriptor(method);
  }

  private static ClassNode read(Class<?> type) {
    ClassNode node = new ClassNode();
    try (InputStream in = type.getResourceAsStream('/' + Type.getInternalName(type) + ".class")) {
      new ClassReader(in).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return node;
  }
}
