package dev.holdfast.worker.trace;

import java.util.regex.Pattern;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reports the JDK calls that no Tape or other probe follows: those whose results belong to this JVM
 * or machine, and those that catch the program's exceptions.
 */
final class MachineProbes {
  private static final Pattern LISTS_THREADS =
      Pattern.compile("java/lang/Thread(Group)?\\.(getAllStackTraces|enumerate|active\\w*Count)");
  private static final Pattern USES_FONTS =
      Pattern.compile(
          "java/awt/(FontMetrics\\..*|font/(TextLayout|LineBreakMeasurer)\\..*|Graphics(2D)?\\.drawString"
              + "|Font\\.(get\\w*(Bounds|Metrics)|\\w+GlyphVector|canDisplay\\w*|getFamily|getFontName))");

  private static final Pattern CATCHES_EXCEPTIONS =
      Pattern.compile("java/util/concurrent/\\w*(Future|CompletionStage|Executor|ForkJoin)\\w*");

  private MachineProbes() {}

  static void add(MethodNode method, AbstractInsnNode[] own) {
    for (AbstractInsnNode instruction : own) {
      MethodInsnNode call =
          instruction instanceof MethodInsnNode ? (MethodInsnNode) instruction : null;
      if (call == null
          || !(call.owner.startsWith("java/lang/Thread")
              || call.owner.startsWith("java/awt/")
              || call.owner.startsWith("java/util/concurrent/"))) {
        continue;
      }
      String name = call.owner + '.' + call.name;
      if (LISTS_THREADS.matcher(name).matches()) {
        method.instructions.insertBefore(call, new Code().hook("listThreads").done());
      } else if (USES_FONTS.matcher(name).matches()) {
        method.instructions.insertBefore(call, new Code().hook("useFonts").done());
      } else if (CATCHES_EXCEPTIONS.matcher(call.owner).matches()) {
        method.instructions.insertBefore(call, new Code().hook("useFuture").done());
      }
    }
  }
}
