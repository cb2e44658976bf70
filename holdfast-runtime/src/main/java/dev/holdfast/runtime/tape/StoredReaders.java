package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.tape.Answer.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Handles a static field such as {@code IN = new Scanner(System.in)} in a class that was
 * initialized before the agent attached. That reader keeps its stream, so each read of the field
 * also evaluates the initializer again, and gets that reader while a Tape plays input.
 */
public final class StoredReaders {
  private static final int FIELD_TAG = 9;
  private static final String READER_DESCRIPTOR = "Ljava/(util/Scanner|io/\\w+);";
  private static final String METHODS_WITHOUT_READS = "<init>|use\\w+|forName|defaultCharset|name";

  /** By {@code owner.field}, with the owner's internal name. */
  private static final Map<String, List<AbstractInsnNode>> INITIALIZERS = new ConcurrentHashMap<>();

  private static final Set<Object> ORIGINALS = Collections.newSetFromMap(new IdentityHashMap<>());
  private static final IdentityHashMap<Object, Object> REPLACEMENTS = new IdentityHashMap<>();
  private static @Nullable Source sourceOfReplacements;

  private StoredReaders() {}

  /** Rewritten code calls this with a field's value and a new value of its initializer. */
  public static synchronized @Nullable Object selectReader(@Nullable Object stored, Object fresh) {
    Source source = Hub.source();
    if (source == null || !source.plays(Kind.INPUT) || !ORIGINALS.contains(stored)) {
      return stored;
    }
    if (source != sourceOfReplacements) {
      sourceOfReplacements = source;
      REPLACEMENTS.clear();
    }
    return REPLACEMENTS.computeIfAbsent(stored, key -> fresh);
  }

  /** Registers the readers that a class declares, and returns the names of their fields. */
  static List<String> registerFields(ClassReader reader) {
    List<String> fieldNames = new ArrayList<>();
    ClassNode type = new ClassNode();
    reader.accept(type, ClassReader.SKIP_DEBUG);
    for (MethodNode method : type.methods) {
      if (!method.name.equals("<clinit>")) {
        continue;
      }
      for (AbstractInsnNode instruction : method.instructions) {
        String field = StoredReferences.getOwnField(type, instruction, Opcodes.PUTSTATIC);
        if (field != null && ((FieldInsnNode) instruction).desc.matches(READER_DESCRIPTOR)) {
          List<AbstractInsnNode> initializer = findInitializer(instruction);
          if (initializer.stream().anyMatch(StoredReaders::readsStandardInput)) {
            INITIALIZERS.put(type.name + "." + field, initializer);
            fieldNames.add(field);
          }
        }
      }
    }
    return fieldNames;
  }

  /** A reader that a test assigns to the field later is not replaced. */
  static void registerValue(Class<?> owner, String fieldName) {
    try {
      Object value = Fields.get(owner.getDeclaredField(fieldName), null);
      synchronized (StoredReaders.class) {
        if (value != null) {
          ORIGINALS.add(value);
        }
      }
    } catch (NoSuchFieldException | RuntimeException | LinkageError unreadable) {
      // A test that uses the class reports a failure of its initializer.
    }
  }

  /** Empty unless the stored value comes from constants and the JDK's constructors alone. */
  private static List<AbstractInsnNode> findInitializer(AbstractInsnNode store) {
    List<AbstractInsnNode> instructions = new ArrayList<>();
    int missingOperandCount = 1;
    for (AbstractInsnNode each = store.getPrevious();
        missingOperandCount > 0;
        each = each.getPrevious()) {
      if (each == null || !isRepeatable(each)) {
        return new ArrayList<>();
      }
      instructions.add(0, each);
      if (each instanceof MethodInsnNode) {
        String descriptor = ((MethodInsnNode) each).desc;
        missingOperandCount +=
            Type.getArgumentTypes(descriptor).length
                + (each.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1)
                - (descriptor.endsWith(")V") ? 0 : 1);
      } else {
        missingOperandCount--;
      }
    }
    return instructions;
  }

  private static boolean isRepeatable(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) instruction;
      return call.owner.startsWith("java/") && call.name.matches(METHODS_WITHOUT_READS);
    } else if (opcode == Opcodes.GETSTATIC) {
      return ((FieldInsnNode) instruction).owner.startsWith("java/");
    }
    return opcode == Opcodes.NEW
        || opcode == Opcodes.DUP
        || (opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.LDC);
  }

  private static boolean readsStandardInput(AbstractInsnNode instruction) {
    FieldInsnNode field = instruction instanceof FieldInsnNode ? (FieldInsnNode) instruction : null;
    return field != null && JdkCalls.isStandardInput(field.owner, field.name);
  }

  /** Whether the constant pool refers to a registered field. */
  static boolean isAnyUsedBy(ClassReader reader) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount() && !INITIALIZERS.isEmpty(); item++) {
      int offset = reader.getItem(item);
      if (offset != 0 && reader.readByte(offset - 1) == FIELD_TAG) {
        String name = reader.readUTF8(reader.getItem(reader.readUnsignedShort(offset + 2)), buffer);
        if (INITIALIZERS.containsKey(reader.readClass(offset, buffer) + "." + name)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the same array if the class uses no registered field. */
  static byte[] rewriteReads(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    if (!isAnyUsedBy(reader)) {
      return classFile;
    }
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction.getOpcode() == Opcodes.GETSTATIC) {
          rewriteRead(method, (FieldInsnNode) instruction);
        }
      }
    }
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static void rewriteRead(MethodNode method, FieldInsnNode read) {
    List<AbstractInsnNode> initializer = INITIALIZERS.get(read.owner + "." + read.name);
    if (initializer == null) {
      return;
    }
    InsnList code = new InsnList();
    initializer.forEach(instruction -> code.add(instruction.clone(Collections.emptyMap())));
    code.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC,
            Type.getInternalName(StoredReaders.class),
            "selectReader",
            "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"));
    code.add(new TypeInsnNode(Opcodes.CHECKCAST, Type.getType(read.desc).getInternalName()));
    method.instructions.insert(read, code);
  }
}
