package dev.holdfast.check.compile;

import dev.holdfast.core.project.Fingerprint;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * All of a class that can sway how another file compiles: signatures, annotations and constants.
 *
 * @param fingerprint 0 for a local or anonymous class, which no other file can see
 * @param mentions the classes that it names
 * @param standsAlone whether it can be created with no outer object, as a test class must
 */
record ClassApi(long fingerprint, Set<String> mentions, boolean standsAlone) {
  static ClassApi of(byte[] classFile) {
    Set<String> mentions = new HashSet<>();
    Remapper noting =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            mentions.add(name);
            return name;
          }
        };
    ClassWriter api = new ClassWriter(0);
    ClassReader reader = new ClassReader(classFile);
    Visible visible = new Visible(reader.getClassName(), new ClassRemapper(api, noting));
    reader.accept(visible, ClassReader.SKIP_CODE);
    boolean concrete = (reader.getAccess() & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_SYNTHETIC)) == 0;
    return visible.isLocal
        ? new ClassApi(0, Set.of(), false)
        : new ClassApi(
            new Fingerprint().add(api.toByteArray()).value(),
            mentions,
            concrete && !visible.isInner);
  }

  private static final class Visible extends ClassVisitor {
    private final String self;
    boolean isLocal;
    boolean isInner;

    Visible(String self, ClassVisitor next) {
      super(Opcodes.ASM9, next);
      this.self = self;
    }

    @Override
    public void visitOuterClass(String owner, @Nullable String name, @Nullable String descriptor) {
      isLocal = true;
    }

    @Override
    public void visitNestMember(String member) {}

    @Override
    public void visitInnerClass(
        String name, @Nullable String outer, @Nullable String simple, int access) {
      isInner |= name.equals(self) && (access & Opcodes.ACC_STATIC) == 0;
      if (name.equals(self) || self.equals(outer)) {
        super.visitInnerClass(name, outer, simple, access);
      }
    }

    // A private field stays, because it can hide an inherited one.
    @Override
    public @Nullable FieldVisitor visitField(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        @Nullable Object value) {
      return (access & Opcodes.ACC_SYNTHETIC) != 0
          ? null
          : super.visitField(
              access,
              name,
              descriptor,
              signature,
              (access & Opcodes.ACC_PRIVATE) == 0 ? value : null);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] thrown) {
      return (access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) != 0
              || name.equals("<clinit>")
          ? null
          : super.visitMethod(access, name, descriptor, signature, thrown);
    }
  }
}
