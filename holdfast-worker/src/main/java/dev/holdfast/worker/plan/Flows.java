package dev.holdfast.worker.plan;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.MethodSite;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Reads from bytecode which inputs of a call end up in which fields of the object that it makes.
 */
final class Flows {
  private static final int LONGEST_METHOD = 600;

  private final ClassPath classPath;
  private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
  private final Map<String, List<Feed>> known = new HashMap<>();

  private final Map<List<Object>, Surface> surfaces = new HashMap<>();

  Flows(ClassPath classPath) {
    this.classPath = classPath;
  }

  Surface surfaceOf(Class<?> type, Access access) {
    return surfaces.computeIfAbsent(
        Arrays.asList(type, access.testPackage), key -> new Surface(type, access, this));
  }

  /** For a constructor, factory, {@code build} method or setter of the type. */
  List<Feed> into(Class<?> type, Executable call) {
    List<String> lineage =
        Types.supertypes(type).stream().map(Type::getInternalName).collect(Collectors.toList());
    String owner = Type.getInternalName(call.getDeclaringClass());
    return of(lineage, owner, MethodSite.nameOf(call), MethodSite.descriptorOf(call));
  }

  private List<Feed> of(List<String> lineage, String owner, String name, String descriptor) {
    String key = lineage.get(0) + ' ' + owner + '.' + name + descriptor;
    List<Feed> feeds = known.get(key);
    if (feeds == null) {
      Set<Feed> found = new LinkedHashSet<>();
      known.put(key, Collections.emptyList()); // Ends recursion.
      MethodNode method = method(owner, name, descriptor);
      if (method != null && method.instructions.size() <= LONGEST_METHOD) {
        new Reading(lineage, method, found).read(owner);
      }
      feeds = new ArrayList<>(found);
      known.put(key, feeds);
    }
    return feeds;
  }

  private @Nullable MethodNode method(@Nullable String owner, String name, String descriptor) {
    ClassNode type =
        owner == null ? null : classes.computeIfAbsent(owner, this::parse).orElse(null);
    if (type == null) {
      return null;
    }
    for (MethodNode method : type.methods) {
      if (method.name.equals(name) && method.desc.equals(descriptor)) {
        return method;
      }
    }
    return name.equals("<init>") ? null : method(type.superName, name, descriptor);
  }

  /** A shape's fields are open, so what its JDK class does with them is followed too. */
  private Optional<ClassNode> parse(String internalName) {
    String name = internalName.replace('/', '.');
    ClassPath.ClassFile file = classPath.find(name);
    if (file == null && !name.startsWith("java.awt.")) {
      return Optional.empty();
    }
    try {
      ClassNode type = new ClassNode();
      (file == null ? new ClassReader(name) : new ClassReader(file.bytes))
          .accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      return Optional.of(type);
    } catch (IOException | IllegalArgumentException jdkIsNewerThanAsm) {
      return Optional.empty();
    }
  }

  /** Follows values through one method. A parameter's source is a made-up load of its position. */
  private final class Reading extends SourceInterpreter {
    private final List<String> lineage;
    private final MethodNode method;
    private final Set<Feed> feeds;

    /** What a field was read from, or what a call's result or a new object was made of. */
    private final Map<AbstractInsnNode, SourceValue> bases = new HashMap<>();

    private int nextInput;

    Reading(List<String> lineage, MethodNode method, Set<Feed> feeds) {
      super(ASM9);
      this.lineage = lineage;
      this.method = method;
      this.feeds = feeds;
      nextInput = method.name.equals("<init>") ? -1 : 0;
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      return new SourceValue(type.getSize(), new VarInsnNode(0, nextInput++));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      SourceValue result = super.unaryOperation(instruction, value);
      if (instruction.getOpcode() == GETFIELD) {
        bases.put(instruction, value);
        return result;
      }
      boolean converts = instruction.getOpcode() >= I2L && instruction.getOpcode() <= I2S;
      return converts || instruction.getOpcode() == CHECKCAST
          ? new SourceValue(result.size, value.insns)
          : result;
    }

    @Override
    public SourceValue naryOperation(
        AbstractInsnNode instruction, List<? extends SourceValue> values) {
      boolean wraps =
          instruction instanceof MethodInsnNode
              && ((MethodInsnNode) instruction).name.equals("<init>")
              && values.size() == 2;
      if (wraps) {
        values.get(0).insns.stream()
            .filter(source -> source.getOpcode() == NEW)
            .forEach(source -> bases.put(source, values.get(1)));
      } else if (!values.isEmpty()) {
        bases.put(instruction, values.get(0));
      }
      return super.naryOperation(instruction, values);
    }

    void read(String owner) {
      Frame<SourceValue>[] frames;
      try {
        frames = new Analyzer<>(this).analyze(owner, method);
      } catch (AnalyzerException unusualCodeGivesNoGuess) {
        return;
      }
      for (int i = 0; i < frames.length; i++) {
        AbstractInsnNode instruction = method.instructions.get(i);
        if (frames[i] == null) {
          continue;
        }
        if (instruction.getOpcode() == PUTFIELD) {
          FieldInsnNode put = (FieldInsnNode) instruction;
          if (lineage.contains(put.owner) && isTarget(fromTop(frames[i], 1))) {
            feed(put.name, fromTop(frames[i], 0), null, -1);
          }
        } else if (instruction instanceof MethodInsnNode) {
          readCall((MethodInsnNode) instruction, frames[i]);
        }
      }
    }

    private void readCall(MethodInsnNode call, Frame<SourceValue> frame) {
      int arguments = Type.getArgumentCount(call.desc);
      boolean isStatic = call.getOpcode() == INVOKESTATIC;
      if (!isStatic && call.owner.startsWith("java/util/") && call.name.matches("add|put|push")) {
        for (AbstractInsnNode source : fromTop(frame, arguments).insns) {
          SourceValue holder = bases.get(source);
          for (int i = 0; i < arguments && source.getOpcode() == GETFIELD; i++) {
            if (holder != null && isTarget(holder)) {
              feed(((FieldInsnNode) source).name, fromTop(frame, arguments - 1 - i), null, i);
            }
          }
        }
        return;
      }
      Type result = Type.getReturnType(call.desc);
      boolean concerns =
          isStatic
              ? result.getSort() == Type.OBJECT && lineage.contains(result.getInternalName())
              : lineage.contains(call.owner) && isTarget(fromTop(frame, arguments));
      if (!concerns) {
        return;
      }
      String owner = isStatic || call.getOpcode() == INVOKESPECIAL ? call.owner : lineage.get(0);
      int inputs = isStatic || call.name.equals("<init>") ? arguments : arguments + 1;
      for (Feed inner : of(lineage, owner, call.name, call.desc)) {
        feed(
            inner.field,
            fromTop(frame, inputs - 1 - inner.input),
            inner.inputField,
            inner.elementPart);
      }
    }

    /** The object being made or set up: {@code this}, or anything that is not an argument. */
    private boolean isTarget(SourceValue value) {
      int self = method.name.equals("<init>") ? -1 : (method.access & ACC_STATIC) == 0 ? 0 : -2;
      return value.insns.stream()
          .allMatch(
              source ->
                  source instanceof VarInsnNode
                      ? ((VarInsnNode) source).var == self
                      : source.getOpcode() != GETFIELD);
    }

    private void feed(String field, SourceValue value, @Nullable String inputField, int part) {
      feed(field, value, inputField, part, 4);
    }

    private void feed(
        String field, SourceValue value, @Nullable String inputField, int part, int steps) {
      for (AbstractInsnNode source : value.insns) {
        SourceValue base = bases.get(source);
        if (source instanceof VarInsnNode && ((VarInsnNode) source).var >= 0) {
          feeds.add(new Feed(field, ((VarInsnNode) source).var, inputField, part));
        } else if (base != null && steps > 0 && source.getOpcode() != GETFIELD) {
          feed(field, base, inputField, part, steps - 1);
        } else if (base != null && steps > 0 && inputField == null) {
          feed(field, base, ((FieldInsnNode) source).name, part, steps - 1);
        }
      }
    }

    private SourceValue fromTop(Frame<SourceValue> frame, int depth) {
      return frame.getStack(frame.getStackSize() - 1 - depth);
    }
  }
}
