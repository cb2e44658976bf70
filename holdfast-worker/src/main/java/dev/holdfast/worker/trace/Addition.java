package dev.holdfast.worker.trace;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A further change to each method, made once its probes are in. */
public interface Addition {
  /**
   * May add methods to the class, and use six more places on the stack.
   *
   * @param own the method's instructions without the probes
   */
  void add(ClassNode type, MethodNode method, MethodSite site, AbstractInsnNode[] own);
}
