package dev.holdfast.check.run;

import dev.holdfast.check.compile.CompiledClass;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.checkworker.Probes;
import dev.holdfast.worker.guard.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the copies of classes that note which methods run. A worker's agent swaps them in. */
public final class Probing {
  static final String PROBES = Type.getInternalName(Probes.class);

  /** What the copies note, beyond the methods that run. */
  public enum Extra {
    NONE,
    /** The actual value that each assertion is given. */
    ASSERTIONS,
    /** Each line that runs. */
    LINES
  }

  private final Extra extra;
  private final Map<Integer, Line> lines = new HashMap<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<Unit, Map<String, CompiledClass>> written = new HashMap<>();
  private final Set<String> tooLarge = new HashSet<>();

  /** A line of a class, which is given by its internal name. */
  record Line(String className, int number) {}

  public Probing(List<Unit> units, Extra extra) throws IOException {
    this.extra = extra;
    for (Unit unit : units) {
      FileTrees.delete(folder(unit));
    }
  }

  /** The probe of a method, given as its name and descriptor. It stays the same through edits. */
  public int number(String className, String method) {
    return numbers.computeIfAbsent(className + "." + method, key -> numbers.size());
  }

  boolean tracesLines() {
    return extra == Extra.LINES;
  }

  /** Null for the probe of a method. */
  @Nullable Line lineOf(int probe) {
    return lines.get(probe);
  }

  int count() {
    return numbers.size();
  }

  /** Whether the class had no room for probes, so that its methods run unseen. */
  public boolean skipped(String className) {
    return tooLarge.contains(className);
  }

  /** Leaves the unit with up-to-date copies of just these classes. */
  public void update(Unit unit, Set<String> classNames) throws IOException {
    Map<String, CompiledClass> copies = written.computeIfAbsent(unit, key -> new HashMap<>());
    for (String name : List.copyOf(copies.keySet())) {
      if (!classNames.contains(name)
          || !Objects.equals(copies.get(name), unit.classes().get(name))) {
        Files.deleteIfExists(folder(unit).resolve(name + ".class"));
        copies.remove(name);
      }
    }
    for (String name : classNames) {
      if (copies.putIfAbsent(name, unit.classes().get(name)) == null) {
        write(unit, name);
      }
    }
  }

  private void write(Unit unit, String name) throws IOException {
    ClassReader reader = new ClassReader(Files.readAllBytes(unit.classFile(name)));
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    for (MethodNode method : type.methods) {
      if (method.instructions.size() > 0) {
        method.instructions.insert(probe(number(name, method.name + method.desc)));
        method.maxStack = Math.max(method.maxStack, 1);
        if (extra == Extra.ASSERTIONS) {
          AssertionProbes.addTo(method);
        } else if (extra == Extra.LINES) {
          addLineProbes(name, method);
        }
      }
    }
    try {
      ClassWriter writer = new ClassWriter(reader, 0);
      type.accept(writer);
      byte[] probed = writer.toByteArray();
      Path file = folder(unit).resolve(name + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, probed);
    } catch (MethodTooLargeException | ClassTooLargeException e) {
      tooLarge.add(name);
    }
  }

  private void addLineProbes(String className, MethodNode method) {
    for (AbstractInsnNode step : method.instructions.toArray()) {
      if (step instanceof LineNumberNode start) {
        int probe = number(className, "line " + start.line);
        lines.put(probe, new Line(className, start.line));
        AbstractInsnNode first = step;
        while (first != null && first.getOpcode() < 0) {
          first = first.getNext();
        }
        // Frames name an uninitialized object by the label just before its NEW.
        if (first != null && first.getOpcode() == Opcodes.NEW) {
          method.instructions.insert(first, probe(probe));
        } else if (first != null) {
          method.instructions.insertBefore(first, probe(probe));
        }
      }
    }
    method.maxStack++;
  }

  private static InsnList probe(int number) {
    InsnList code = new InsnList();
    code.add(new LdcInsnNode(number));
    code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, PROBES, "enter", "(I)V"));
    return code;
  }

  private static Path folder(Unit unit) {
    return unit.folder().resolve("probed");
  }
}
