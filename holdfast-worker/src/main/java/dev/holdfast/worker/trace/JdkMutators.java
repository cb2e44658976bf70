package dev.holdfast.worker.trace;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.MethodInsnNode;

/** Guesses, by name, which JDK calls change an object: the JDK's own writes are not probed. */
public final class JdkMutators {
  static final int NOTHING = -2;
  static final int RECEIVER = -1;

  private static final Pattern MUTABLE =
      Pattern.compile(
          "java/(util/(?!regex|logging|stream|Optional|Locale|UUID|concurrent/locks)"
              + "|awt/(geom/|Point|Rectangle|Dimension)"
              + "|io/(?!File$|PrintStream)|nio/\\w*Buffer|security/MessageDigest"
              + "|lang/(StringB|Appendable|ThreadLocal)).*");
  private static final Pattern MUTATOR =
      Pattern.compile(
          "(add|put|remove|clear|set|append|insert|delete|push|pop|poll|offer|take|retain|replace"
              + "|compute|merge|sort|write|print|read|skip|next|previous|increment|decrement"
              + "|getAnd|compareAnd|accumulate|update|reset|flip|reverse|roll|load|translate|grow|x?or$|and).*");
  private static final Pattern BULK_MUTATOR =
      Pattern.compile("fill|sort|setAll|addAll|reverse|shuffle|swap|rotate|copy");

  private JdkMutators() {}

  /** For a method of the JDK. */
  public static boolean changesReceiver(String methodName) {
    return MUTATOR.matcher(methodName).matches();
  }

  static boolean isJdk(String internalName) {
    return internalName.startsWith("java/") || internalName.startsWith("javax/");
  }

  /** The index of the argument that the call changes, or {@link #RECEIVER} or {@link #NOTHING}. */
  static int changedBy(MethodInsnNode call, ClassPath classPath) {
    if (call.owner.startsWith("org/w3c/dom/")) {
      return changesReceiver(call.name) ? RECEIVER : NOTHING;
    } else if (!call.owner.startsWith("java/")) {
      return isInheritedMutator(call, classPath) ? RECEIVER : NOTHING;
    }
    if (call.getOpcode() != INVOKESTATIC) {
      return changesReceiver(call.name) && MUTABLE.matcher(call.owner).matches()
          ? RECEIVER
          : NOTHING;
    }
    if (call.name.equals("arraycopy")) {
      return 2;
    }
    boolean bulk =
        call.owner.equals("java/util/Arrays") || call.owner.equals("java/util/Collections");
    return bulk && BULK_MUTATOR.matcher(call.name).matches() ? 0 : NOTHING;
  }

  private static boolean isInheritedMutator(MethodInsnNode call, ClassPath classPath) {
    if (call.getOpcode() == INVOKESTATIC || call.itf || !changesReceiver(call.name)) {
      return false;
    }
    String ancestor = call.owner;
    for (ClassPath.ClassFile file;
        !isJdk(ancestor) && (file = classPath.find(ancestor.replace('/', '.'))) != null; ) {
      ancestor = file.superName();
    }
    try {
      return MUTABLE.matcher(ancestor).matches()
          && Arrays.stream(Class.forName(ancestor.replace('/', '.'), false, null).getMethods())
              .anyMatch(
                  method ->
                      method.getName().equals(call.name)
                          && !Modifier.isAbstract(method.getModifiers()));
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Whether the call returns an object that it has just made, and that the caller may change. */
  static boolean returnsFresh(MethodInsnNode call) {
    return (isJdk(call.owner) || call.owner.startsWith("["))
        && (call.desc.contains(")[")
            || call.desc.endsWith("Iterator;")
            || call.desc.endsWith("Enumeration;")
            || call.name.equals("clone")
            || call.name.equals("collect")
            || call.name.equals("newInstance")
            || call.name.equals("wrap")
            || call.name.equals("allocate"));
  }
}
