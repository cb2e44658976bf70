package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reports the operands of the JDK's tests on texts and collections, in all classes. */
public final class MatchProbes implements Addition {
  private static final Pattern TEXT = Pattern.compile("java/lang/(String|StringB.*|CharSequence)");
  private static final Pattern COLLECTION =
      Pattern.compile("java/util/.*(Map|Set|List|Collection|Hashtable|Properties)");

  @Override
  public void add(ClassNode type, MethodNode method, MethodSite site, AbstractInsnNode[] own) {
    int firstFreeLocal = method.maxLocals;
    for (AbstractInsnNode instruction : own) {
      Match match =
          instruction instanceof MethodInsnNode ? matchOf((MethodInsnNode) instruction) : null;
      if (match == Match.HASHED) {
        method.instructions.insertBefore(instruction, hook(match, new Code().op(DUP, DUP)).done());
      } else if (match != null) {
        Code report = report((MethodInsnNode) instruction, match, method, firstFreeLocal);
        method.instructions.insertBefore(instruction, report.done());
      }
    }
  }

  private static @Nullable Match matchOf(MethodInsnNode call) {
    if (call.getOpcode() == INVOKESTATIC) {
      return call.owner.equals("java/util/Objects") && call.name.equals("equals")
          ? Match.WHOLE
          : null;
    } else if (call.name.equals("hashCode") && call.owner.equals("java/lang/String")) {
      return Match.HASHED;
    } else if (call.desc.startsWith("()") || !call.owner.startsWith("java/")) {
      return null;
    }
    switch (call.name) {
      case "equals":
      case "equalsIgnoreCase":
      case "contentEquals":
      case "compareTo":
      case "compareToIgnoreCase":
        return Match.WHOLE;
      case "startsWith":
      case "endsWith":
      case "regionMatches":
      case "indexOf":
      case "lastIndexOf":
      case "contains":
      case "containsKey":
      case "get":
      case "getOrDefault":
        return TEXT.matcher(call.owner).matches()
            ? Match.PART
            : COLLECTION.matcher(call.owner).matches() && call.desc.startsWith("(L")
                ? Match.MEMBER
                : null;
      case "matches":
      case "split":
      case "replaceAll":
        return call.owner.equals("java/lang/String") ? Match.TEXT_FITS : null;
      case "matcher":
        return call.owner.equals("java/util/regex/Pattern") ? Match.PATTERN_FITS : null;
      default:
        return null;
    }
  }

  /** Parks the arguments in spare locals, to get at the first operand. */
  private static Code report(MethodInsnNode call, Match match, MethodNode method, int firstLocal) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    int first = call.getOpcode() == INVOKESTATIC ? 1 : 0;
    int[] locals = new int[arguments.length];
    int sought = first;
    int local = firstLocal;
    Code code = new Code();
    for (int i = arguments.length - 1; i >= first; i--) {
      locals[i] = local;
      code.store(arguments[i], local);
      local += arguments[i].getSize();
      sought = arguments[i].getSort() == Type.OBJECT ? i : sought;
    }
    method.maxLocals = Math.max(method.maxLocals, local);
    code.op(DUP).load(arguments[sought], locals[sought]).box(arguments[sought]);
    hook(match, code);
    for (int i = first; i < arguments.length; i++) {
      code.load(arguments[i], locals[i]);
    }
    return code;
  }

  @SuppressWarnings("EnumOrdinal") // The hook that reads it runs in this same JVM.
  private static Code hook(Match match, Code operands) {
    return operands.push(match.ordinal()).hook("match");
  }
}
