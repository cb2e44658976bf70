package dev.holdfast.agent.probe;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Reports the value in a call such as {@code put("passport", value)}, whose key names a secret. */
final class ConstantKeys extends ProbeVisitor {
  private final Set<String> secretKeys;

  /** Matched to its call by line, since other probes add instructions between the two. */
  private @Nullable String pendingKey;

  private int lineOfKey;
  private int currentLine;

  ConstantKeys(MethodVisitor next, Set<String> secretKeys) {
    super(next);
    this.secretKeys = secretKeys;
  }

  @Override
  public void visitLineNumber(int line, Label start) {
    currentLine = line;
    super.visitLineNumber(line, start);
  }

  @Override
  public void visitLdcInsn(Object constant) {
    if (constant instanceof String && secretKeys.contains(constant)) {
      pendingKey = (String) constant;
      lineOfKey = currentLine;
    }
    super.visitLdcInsn(constant);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    if (pendingKey != null && lineOfKey == currentLine && storesKeyAndValue(name, descriptor)) {
      mv.visitInsn(DUP);
      mv.visitLdcInsn(pendingKey);
      hook("secret", "(Ljava/lang/Object;Ljava/lang/String;)V");
      pendingKey = null;
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
  }

  private static boolean storesKeyAndValue(String name, String descriptor) {
    return (name.startsWith("put") || name.startsWith("set") || name.startsWith("add"))
        && (descriptor.startsWith("(Ljava/lang/Object;Ljava/lang/Object;)")
            || descriptor.startsWith("(Ljava/lang/String;Ljava/lang/Object;)")
            || descriptor.startsWith("(Ljava/lang/String;Ljava/lang/String;)"));
  }
}
