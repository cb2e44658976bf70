package dev.holdfast.agent.probe;

import dev.holdfast.runtime.secrets.Secrets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Reports the values of fields and parameters with a secret's name. Most calls are not captured,
 * but the file or the arguments that such a value came from are. As a visitor, it only finds the
 * names, since a parameter's comes after the code; the few classes with any get a second pass.
 */
final class SecretProbes extends ClassVisitor implements Opcodes {
  private static final int MAX_KEY_LENGTH = 40;

  private final Secrets names;

  /** String constants that may be the keys of secrets. */
  private final Set<String> secretKeys = new HashSet<>();

  /** Each a name and a descriptor. */
  private final Set<String> secretFields = new HashSet<>();

  /** By method name and descriptor; null for each other parameter. */
  private final Map<String, @Nullable String[]> secretParameters = new HashMap<>();

  SecretProbes(ClassVisitor next, Secrets names) {
    super(ASM9, next);
    this.names = names;
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    return new NameFinder(
        super.visitMethod(access, name, descriptor, signature, exceptions),
        access,
        name,
        descriptor);
  }

  /** Takes the class that this visitor passed on. */
  byte[] addProbes(byte[] classFile) {
    if (secretFields.isEmpty() && secretKeys.isEmpty() && secretParameters.isEmpty()) {
      return classFile;
    }
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            return new ConstantKeys(
                new ProbeWriter(
                    super.visitMethod(access, name, descriptor, signature, exceptions),
                    access,
                    name,
                    descriptor),
                secretKeys);
          }
        },
        0);
    try {
      return writer.toByteArray();
    } catch (MethodTooLargeException e) {
      return classFile;
    }
  }

  private boolean isSecret(String name, String descriptor) {
    boolean isNumber =
        descriptor.equals("J") || descriptor.equals("I") || descriptor.equals("Ljava/lang/Long;");
    boolean isText = descriptor.equals("Ljava/lang/String;") || descriptor.equals("[C");
    boolean isDate = descriptor.startsWith("Ljava/") && descriptor.contains("Date");
    return (isNumber || isText || isDate) && names.isSensitiveName(name, isText);
  }

  private final class NameFinder extends MethodVisitor {
    private final String method;
    private final Type[] parameterTypes;
    private final int firstSlot;
    private int namedCount;

    NameFinder(MethodVisitor next, int access, String name, String descriptor) {
      super(ASM9, next);
      method = name.concat(descriptor);
      parameterTypes = Type.getArgumentTypes(descriptor);
      firstSlot = (access & ACC_STATIC) != 0 ? 0 : 1;
      if (name.startsWith("set") && parameterTypes.length == 1) {
        noteParameter(0, name);
      }
    }

    @Override
    public void visitLdcInsn(Object constant) {
      if (constant instanceof String) {
        String key = (String) constant;
        if (key.length() <= MAX_KEY_LENGTH
            && key.indexOf(' ') < 0
            && names.isSensitiveName(key, true)) {
          secretKeys.add(key);
        }
      }
      super.visitLdcInsn(constant);
    }

    @Override
    public void visitParameter(@Nullable String name, int access) {
      if (name != null && namedCount < parameterTypes.length) {
        noteParameter(namedCount, name);
      }
      namedCount++;
      super.visitParameter(name, access);
    }

    @Override
    public void visitLocalVariable(
        String name,
        String descriptor,
        @Nullable String signature,
        Label start,
        Label end,
        int slot) {
      for (int i = 0, next = firstSlot; i < parameterTypes.length && next <= slot; i++) {
        if (next == slot) {
          noteParameter(i, name);
        }
        next += parameterTypes[i].getSize();
      }
      super.visitLocalVariable(name, descriptor, signature, start, end, slot);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if ((opcode == PUTFIELD || opcode == PUTSTATIC) && isSecret(name, descriptor)) {
        secretFields.add(name.concat(descriptor));
      }
      super.visitFieldInsn(opcode, owner, name, descriptor);
    }

    private void noteParameter(int index, String name) {
      if (isSecret(name, parameterTypes[index].getDescriptor())) {
        @Nullable String[] parameterNames = secretParameters.get(method);
        if (parameterNames == null) {
          parameterNames = new String[parameterTypes.length];
          secretParameters.put(method, parameterNames);
        }
        parameterNames[index] = name;
      }
    }
  }

  private final class ProbeWriter extends ProbeVisitor {
    private final @Nullable String @Nullable [] parameterNames;
    private final String methodDescriptor;
    private final int firstSlot;

    ProbeWriter(MethodVisitor next, int access, String name, String descriptor) {
      super(next);
      parameterNames = secretParameters.get(name.concat(descriptor));
      methodDescriptor = descriptor;
      firstSlot = (access & ACC_STATIC) != 0 ? 0 : 1;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      Type[] types = Type.getArgumentTypes(methodDescriptor);
      for (int i = 0, slot = firstSlot; parameterNames != null && i < types.length; i++) {
        String name = parameterNames[i];
        if (name != null) {
          mv.visitVarInsn(types[i].getOpcode(ILOAD), slot);
          reportTopOfStack(name, types[i].getDescriptor());
        }
        slot += types[i].getSize();
      }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if ((opcode == PUTFIELD || opcode == PUTSTATIC)
          && secretFields.contains(name.concat(descriptor))) {
        mv.visitInsn(descriptor.equals("J") ? DUP2 : DUP);
        reportTopOfStack(name, descriptor);
      }
      super.visitFieldInsn(opcode, owner, name, descriptor);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(maxStack + 3, maxLocals);
    }

    private void reportTopOfStack(String name, String descriptor) {
      if (descriptor.equals("I")) {
        mv.visitInsn(I2L);
      }
      mv.visitLdcInsn(name);
      hook(
          "secret",
          descriptor.length() == 1
              ? "(JLjava/lang/String;)V"
              : "(Ljava/lang/Object;Ljava/lang/String;)V");
    }
  }
}
