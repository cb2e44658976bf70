package dev.holdfast.agent.probe;

import dev.holdfast.agent.rules.MethodSettings;
import dev.holdfast.agent.rules.Nesting;
import dev.holdfast.agent.rules.Rules;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Turns a class's {@code @Recorded} annotations into rules. */
final class RecordedAnnotations extends ClassVisitor {
  // In pieces, or relocating the runtime inside the agent's jar would rewrite it.
  private static final String DESCRIPTOR = String.join("/", "Ldev/holdfast", "runtime/Recorded;");

  private final String className;
  private final Rules.Builder rules = Rules.builder();

  private RecordedAnnotations(String className) {
    super(Opcodes.ASM9);
    this.className = className;
  }

  /** Null if the class has none. */
  static @Nullable Rules in(ClassReader reader) {
    if (!ClassFiles.mentions(reader, DESCRIPTOR)) {
      return null;
    }
    RecordedAnnotations found = new RecordedAnnotations(reader.getClassName().replace('/', '.'));
    reader.accept(found, ClassReader.SKIP_CODE);
    Rules rules = found.rules.build();
    return rules.includes().isEmpty() ? null : rules;
  }

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    return descriptor.equals(DESCRIPTOR) ? new Attributes(className) : null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String methodDescriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
        return descriptor.equals(DESCRIPTOR) ? new Attributes(className + '#' + name) : null;
      }
    };
  }

  private final class Attributes extends AnnotationVisitor {
    private final String pattern;
    private final MethodSettings settings = new MethodSettings();

    Attributes(String pattern) {
      super(Opcodes.ASM9);
      this.pattern = pattern;
    }

    @Override
    public void visit(String name, Object value) {
      if (name.equals("maxTests") && (Integer) value > 0) {
        settings.maxTests((Integer) value);
      } else if (name.equals("tolerance")) {
        settings.tolerance((Double) value);
      } else if (name.equals("comparison") && !text(value).startsWith("java.")) {
        settings.comparison(text(value));
      }
    }

    @Override
    public void visitEnum(String name, String descriptor, String value) {
      settings.nesting(Nesting.valueOf(value));
    }

    @Override
    public AnnotationVisitor visitArray(String name) {
      List<String> elements = new ArrayList<>();
      return new AnnotationVisitor(Opcodes.ASM9) {
        @Override
        public void visit(@Nullable String unnamed, Object value) {
          elements.add(text(value));
        }

        @Override
        public void visitEnd() {
          if (name.equals("exceptions")) {
            settings.exceptions(elements);
          } else {
            settings.ignoreFields(elements);
          }
        }
      };
    }

    @Override
    public void visitEnd() {
      rules.include(pattern).forMethods(pattern, settings);
    }
  }

  private static String text(Object value) {
    return value instanceof Type ? ((Type) value).getClassName() : (String) value;
  }
}
