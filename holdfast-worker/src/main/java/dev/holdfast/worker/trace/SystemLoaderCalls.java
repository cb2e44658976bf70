package dev.holdfast.worker.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Redirects a class's uses of the system class loader to {@link SystemLoaderStub}. */
final class SystemLoaderCalls extends MethodVisitor {
  private static final String STUB = Type.getInternalName(SystemLoaderStub.class);
  private static final String LOADER = "Ljava/lang/ClassLoader;";

  /** Matched without their owner, since a subclass of ClassLoader calls them under its own name. */
  private static final List<String> STATIC_METHODS =
      Arrays.asList(
          "getSystemClassLoader()" + LOADER,
          "getSystemResource(Ljava/lang/String;)Ljava/net/URL;",
          "getSystemResourceAsStream(Ljava/lang/String;)Ljava/io/InputStream;",
          "getSystemResources(Ljava/lang/String;)Ljava/util/Enumeration;");

  /** They default to the system class loader as parent, and have an overload that takes one. */
  private static final List<String> DEFAULT_PARENT_CALLS =
      Arrays.asList(
          "java/lang/ClassLoader.<init>()V",
          "java/security/SecureClassLoader.<init>()V",
          "java/net/URLClassLoader.<init>([Ljava/net/URL;)V",
          "java/net/URLClassLoader.newInstance([Ljava/net/URL;)Ljava/net/URLClassLoader;");

  private final Predicate<String> isLoaderClass;

  private SystemLoaderCalls(MethodVisitor next, Predicate<String> isLoaderClass) {
    super(Opcodes.ASM9, next);
    this.isLoaderClass = isLoaderClass;
  }

  static byte[] rewrite(byte[] classFile, ClassPath classPath) {
    if (!new String(classFile, ISO_8859_1).contains("ClassLoader")) {
      return classFile;
    }
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new SystemLoaderCalls(
                super.visitMethod(access, name, descriptor, signature, exceptions),
                owner -> isLoaderClass(owner, classPath));
          }
        },
        0);
    return writer.toByteArray();
  }

  private static boolean isLoaderClass(String internalName, ClassPath classPath) {
    if (internalName.startsWith("java/")) {
      return internalName.endsWith("ClassLoader");
    }
    ClassPath.ClassFile file = classPath.find(internalName.replace('/', '.'));
    return file != null && isLoaderClass(file.superName(), classPath);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    if (opcode == Opcodes.INVOKESTATIC && isRedirected(owner, name, descriptor)) {
      super.visitMethodInsn(opcode, STUB, name, descriptor, false);
    } else if (DEFAULT_PARENT_CALLS.contains(owner + '.' + name + descriptor)) {
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, STUB, "getSystemClassLoader", "()" + LOADER, false);
      super.visitMethodInsn(opcode, owner, name, descriptor.replace(")", LOADER + ")"), false);
    } else {
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    super.visitInvokeDynamicInsn(
        name, descriptor, bootstrap, Arrays.stream(arguments).map(this::redirectHandle).toArray());
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    super.visitMaxs(maxStack + 1, maxLocals);
  }

  private Object redirectHandle(Object argument) {
    Handle handle = argument instanceof Handle ? (Handle) argument : null;
    return handle != null && isRedirected(handle.getOwner(), handle.getName(), handle.getDesc())
        ? new Handle(Opcodes.H_INVOKESTATIC, STUB, handle.getName(), handle.getDesc(), false)
        : argument;
  }

  private boolean isRedirected(String owner, String name, String descriptor) {
    return STATIC_METHODS.contains(name + descriptor) && isLoaderClass.test(owner);
  }
}
