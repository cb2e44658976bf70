package dev.holdfast.runtime.tape;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites the calls that {@link JdkCalls} lists, so that they go through the {@link Gate}. */
public final class TapeSites {
  private static final int CLASS_TAG = 7;
  private static final int FIELD_TAG = 9;
  private static final int METHOD_TAG = 10;
  private static final int INTERFACE_METHOD_TAG = 11;

  /** The JDK, the tools around a test, and loggers, whose clock reads are not the program's. */
  private static final String[] NOT_THE_PROGRAM =
      ("java/ jdk/ sun/ com/sun/proxy/ com/sun/tools/ dev/holdfast/ org/junit/ junit/"
              + " org/opentest4j/ org/apiguardian/ org/testng/ org/hamcrest/ org/assertj/"
              + " net/jqwik/ org/mockito/ net/bytebuddy/ org/objenesis/ org/jacoco/ org/pitest/"
              + " org/apache/maven/surefire/ org/gradle/ worker/org/gradle/ com/intellij/"
              + " org/eclipse/jdt/internal/junit org/objectweb/asm/")
          .split(" ");

  static {
    Hub.connect(0);
  }

  private TapeSites() {}

  /** Whether a class, named as in a class file, is one whose sites are rewritten. */
  public static boolean covers(String internalName) {
    for (String prefix : NOT_THE_PROGRAM) {
      if (internalName.startsWith(prefix)) {
        return false;
      }
    }
    return !Loggers.owns(internalName.replace('/', '.'));
  }

  /** Looks only at the constant pool. False too for a class that was rewritten already. */
  public static boolean mayHaveSites(ClassReader reader) {
    char[] buffer = new char[reader.getMaxStringLength()];
    String className = reader.getClassName();
    String superName = reader.getSuperName();
    boolean found = false;
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      int tag = offset == 0 ? 0 : reader.readByte(offset - 1);
      if (tag == CLASS_TAG && SiteCode.isOurs(reader.readUTF8(offset, buffer))) {
        return false;
      }
      if (!found && (tag == FIELD_TAG || tag == METHOD_TAG || tag == INTERFACE_METHOD_TAG)) {
        String owner = SiteCode.declaring(reader.readClass(offset, buffer), className, superName);
        if (owner.startsWith("java")) {
          int member = reader.getItem(reader.readUnsignedShort(offset + 2));
          String name = reader.readUTF8(member, buffer);
          found =
              tag == FIELD_TAG
                  ? JdkCalls.isStandardInput(owner, name)
                  : !JdkCalls.hooks(owner, name, reader.readUTF8(member + 2, buffer)).isEmpty();
        }
      }
    }
    return found;
  }

  /**
   * For a run whose answers are only noted. Adds no members and no branches, and keeps frames and
   * maximums right.
   */
  public static ClassVisitor listeningVisitor(ClassVisitor next) {
    return new Rewriter(next, true);
  }

  /** Gives the same array when there is nothing to rewrite. */
  public static byte[] rewrite(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    if (!mayHaveSites(reader)) {
      return classFile;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Rewriter(writer, false), 0);
    return writer.toByteArray();
  }

  private static final class Rewriter extends ClassVisitor {
    private final boolean onlyListens;
    private String className = "";
    private @Nullable String superName;

    Rewriter(ClassVisitor next, boolean onlyListens) {
      super(Opcodes.ASM9, next);
      this.onlyListens = onlyListens;
    }

    @Override
    public void visit(
        int version, int access, String name, String signature, String parent, String[] faces) {
      className = name;
      superName = parent;
      super.visit(version, access, name, signature, parent, faces);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      return new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, exceptions) {
        @Override
        public void visitEnd() {
          new SiteCode(this, className, superName, onlyListens).rewrite();
          accept(next);
        }
      };
    }
  }
}
