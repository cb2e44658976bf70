package dev.holdfast.runtime.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Rewrites the sites of one method. A call's values pass through spare local variables. */
final class SiteCode {
  private static final String GATE = Type.getInternalName(Gate.class);
  private static final String REFERENCE = Type.getInternalName(Gate.Reference.class);
  private static final String OBJECT = "java/lang/Object";
  private static final String THREAD = "java/lang/Thread";
  private static final String SITE = "[Ljava/lang/Object;Ljava/lang/String;I)";
  private static final String CHARSET = "Ljava/nio/charset/Charset;";
  private static final int EXTRA_STACK = 7;
  private static final Set<Hook> NEVER_WRAPPED =
      EnumSet.of(Hook.PROPERTY, Hook.FILE, Hook.FILE_CHANGE, Hook.JDBC);

  /** By {@link Type#getSort}. */
  private static final String[] BOXES = {
    "Void", "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double"
  };

  private final MethodNode method;
  private final String className;
  private final @Nullable String superName;
  private final int firstSpare;
  private final int stackBefore;

  /**
   * Then a value that may be null stays the program's own, since a NullPointerException tells where
   * it came from.
   */
  private final boolean onlyListens;

  SiteCode(MethodNode method, String className, @Nullable String superName, boolean onlyListens) {
    this.onlyListens = onlyListens;
    this.method = method;
    this.className = className;
    this.superName = superName;
    this.firstSpare = method.maxLocals;
    this.stackBefore = method.maxStack;
  }

  static boolean isOurs(String internalName) {
    return internalName.equals(GATE) || internalName.equals(REFERENCE);
  }

  /** A subclass of Thread calls {@code sleep} under its own name. */
  static String declaring(String owner, String className, @Nullable String superName) {
    return THREAD.equals(superName) && owner.equals(className) ? THREAD : owner;
  }

  void rewrite() {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode) {
        rewriteCall((MethodInsnNode) instruction);
      } else if (instruction instanceof InvokeDynamicInsnNode) {
        rewriteReference((InvokeDynamicInsnNode) instruction);
      } else if (instruction.getOpcode() == Opcodes.GETSTATIC) {
        FieldInsnNode field = (FieldInsnNode) instruction;
        if (JdkCalls.isStandardInput(field.owner, field.name)) {
          method.instructions.insert(field, gate("in", "(" + field.desc + ")" + field.desc));
        }
      }
    }
  }

  private void rewriteCall(MethodInsnNode call) {
    boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
    String owner = isStatic ? declaring(call.owner, className, superName) : call.owner;
    List<Hook> hooks = JdkCalls.hooks(owner, call.name, call.desc);
    if (hooks.isEmpty() || (call.getOpcode() == Opcodes.INVOKESPECIAL && !isConstructor(call))) {
      return;
    }
    method.maxStack = stackBefore + EXTRA_STACK;
    for (Hook hook : hooks) {
      if (hook.shape == Hook.Shape.NOTE) {
        method.instructions.insertBefore(call, new LdcInsnNode(hook.id()));
        method.instructions.insertBefore(call, gate("note", "(I)V"));
      } else if (hook.shape != Hook.Shape.CHARSET) {
        surround(call, hook);
      }
    }
    if (hooks.contains(Hook.CHARSET_ARGUMENT)) {
      method.instructions.insertBefore(call, gate("charset", "()" + CHARSET));
      call.desc = call.desc.replace(")", CHARSET + ")");
    }
  }

  private void surround(MethodInsnNode call, Hook hook) {
    List<Type> types = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(call.desc)));
    boolean hasReceiver = call.getOpcode() != Opcodes.INVOKESTATIC && !isConstructor(call);
    if (hasReceiver) {
      types.add(0, Type.getObjectType(call.owner));
    }
    InsnList before = new InsnList();
    int values = firstSpare;
    int[] locals = new int[types.size()];
    int spare = values + 1;
    boolean replacesValues = hook.shape == Hook.Shape.AROUND;
    // A receiver that stays on the stack keeps its name in the message of a NullPointerException.
    boolean keepsReceiver = hasReceiver && (onlyListens || !replacesValues);
    for (int i = types.size() - 1; i >= 0; i--) {
      if (i == 0 && keepsReceiver) {
        before.add(new InsnNode(Opcodes.DUP));
      }
      locals[i] = spare;
      spare += types.get(i).getSize();
      before.add(new VarInsnNode(types.get(i).getOpcode(Opcodes.ISTORE), locals[i]));
    }
    method.maxLocals = Math.max(method.maxLocals, spare);
    pack(before, types, locals);
    before.add(new VarInsnNode(Opcodes.ASTORE, values));
    if (replacesValues) {
      describe(before, call, hook);
      before.add(gate("before", "(" + SITE + "[Ljava/lang/Object;"));
      unpack(before, types, keepsReceiver ? 1 : 0, values + 1);
    } else {
      for (int i = keepsReceiver ? 1 : 0; i < types.size(); i++) {
        before.add(new VarInsnNode(types.get(i).getOpcode(Opcodes.ILOAD), locals[i]));
      }
    }
    method.instructions.insertBefore(call, before);
    if (!isConstructor(call) || (!replacesValues && leavesObject(call))) {
      method.instructions.insert(call, after(call, hook));
    }
  }

  private InsnList after(MethodInsnNode call, Hook hook) {
    Type result =
        isConstructor(call) ? Type.getObjectType(call.owner) : Type.getReturnType(call.desc);
    InsnList code = new InsnList();
    boolean keepsResult =
        onlyListens
            && result.getSort() >= Type.ARRAY
            && (NEVER_WRAPPED.contains(hook) || result.getClassName().equals("java.lang.String"));
    if (result.getSize() == 0 || keepsResult) {
      code.add(new InsnNode(keepsResult ? Opcodes.DUP : Opcodes.ACONST_NULL));
    } else {
      box(code, result);
    }
    describe(code, call, hook);
    code.add(gate("after", "(Ljava/lang/Object;" + SITE + "Ljava/lang/Object;"));
    if (result.getSize() == 0 || keepsResult) {
      code.add(new InsnNode(Opcodes.POP));
    } else {
      unbox(code, result);
    }
    return code;
  }

  private void describe(InsnList code, MethodInsnNode call, Hook hook) {
    code.add(new VarInsnNode(Opcodes.ALOAD, firstSpare));
    code.add(new LdcInsnNode(call.name));
    code.add(new LdcInsnNode(hook.id()));
  }

  private static void pack(InsnList code, List<Type> types, int[] locals) {
    code.add(new LdcInsnNode(types.size()));
    code.add(new TypeInsnNode(Opcodes.ANEWARRAY, OBJECT));
    for (int i = 0; i < types.size(); i++) {
      code.add(new InsnNode(Opcodes.DUP));
      code.add(new LdcInsnNode(i));
      code.add(new VarInsnNode(types.get(i).getOpcode(Opcodes.ILOAD), locals[i]));
      box(code, types.get(i));
      code.add(new InsnNode(Opcodes.AASTORE));
    }
  }

  private static void unpack(InsnList code, List<Type> types, int first, int local) {
    code.add(new VarInsnNode(Opcodes.ASTORE, local));
    for (int i = first; i < types.size(); i++) {
      code.add(new VarInsnNode(Opcodes.ALOAD, local));
      code.add(new LdcInsnNode(i));
      code.add(new InsnNode(Opcodes.AALOAD));
      unbox(code, types.get(i));
    }
  }

  /** False for a {@code super(...)} call, and where the compiler kept no copy of the new object. */
  private static boolean leavesObject(MethodInsnNode constructor) {
    int inner = 0;
    for (AbstractInsnNode at = constructor.getPrevious(); at != null; at = at.getPrevious()) {
      if (at instanceof MethodInsnNode && isConstructor((MethodInsnNode) at)) {
        inner++;
      } else if (at.getOpcode() == Opcodes.NEW && inner-- == 0) {
        return ((TypeInsnNode) at).desc.equals(constructor.owner)
            && at.getNext().getOpcode() == Opcodes.DUP;
      }
    }
    return false;
  }

  private static void rewriteReference(InvokeDynamicInsnNode site) {
    Hook hook = findReferenceHook(site);
    if (hook != null) {
      Handle target = (Handle) site.bsmArgs[1];
      String descriptor = site.bsm.getDesc().replace(")", "Ljava/lang/String;I)");
      site.bsm = new Handle(Opcodes.H_INVOKESTATIC, REFERENCE, "link", descriptor, false);
      site.bsmArgs =
          new Object[] {site.bsmArgs[0], target, site.bsmArgs[2], target.getName(), hook.id()};
    }
  }

  /** Null unless the site is a method reference that can be played. */
  static @Nullable Hook findReferenceHook(InvokeDynamicInsnNode site) {
    if (!site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        || !site.bsm.getName().equals("metafactory")) {
      return null;
    }
    Handle target = (Handle) site.bsmArgs[1];
    for (Hook hook : JdkCalls.hooks(target.getOwner(), target.getName(), target.getDesc())) {
      // DriverManager looks at its caller, which must stay the program.
      if ((hook.shape == Hook.Shape.AFTER || hook.shape == Hook.Shape.AROUND)
          && hook != Hook.DRIVER_MANAGER
          && Type.getArgumentCount(target.getDesc()) < Gate.Reference.MOST_VALUES) {
        return hook;
      }
    }
    return null;
  }

  private static void box(InsnList code, Type type) {
    if (type.getSort() < Type.ARRAY) {
      String box = "java/lang/" + BOXES[type.getSort()];
      String descriptor = "(" + type.getDescriptor() + ")L" + box + ";";
      code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, box, "valueOf", descriptor, false));
    }
  }

  private static void unbox(InsnList code, Type type) {
    if (type.getSort() >= Type.ARRAY) {
      code.add(new TypeInsnNode(Opcodes.CHECKCAST, type.getInternalName()));
      return;
    }
    String box = "java/lang/" + BOXES[type.getSort()];
    String name = type.getClassName() + "Value";
    code.add(new TypeInsnNode(Opcodes.CHECKCAST, box));
    code.add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, box, name, "()" + type, false));
  }

  private static boolean isConstructor(MethodInsnNode call) {
    return call.name.equals("<init>");
  }

  private static MethodInsnNode gate(String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, GATE, name, descriptor, false);
  }
}
