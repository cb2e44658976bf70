package dev.holdfast.agent.recording;

import java.util.BitSet;
import org.objectweb.asm.Opcodes;

/**
 * What the probes of one method saw. In its bit sets, index 0 is the method's entry, and index
 * {@code i + 1} is the branch at index {@code i} of {@link #layout}.
 */
public final class MethodCoverage {
  public static final int ENTRY_INDEX = 0;

  /** Why the agent discarded a capture of the method. Recordings store these names. */
  public enum CaptureLoss {
    NONE,
    TOO_LARGE,
    TOO_LONG,
    RACE
  }

  /** The binary name of the declaring class. */
  public final String owner;

  public final String name;
  public final String descriptor;

  /**
   * One letter for each branch, in bytecode order. It shows whether a class file still has the
   * branches that were probed.
   */
  public final String layout;

  public final BitSet hits = new BitSet();

  /** Hits that the agent did not capture, because it expected a replay of main to reach them. */
  public final BitSet deferredHits = new BitSet();

  /** Class#method of the capture that was open when the method was first entered, or "". */
  public String enclosingCapture = "";

  public CaptureLoss captureLoss = CaptureLoss.NONE;

  public MethodCoverage(String owner, String name, String descriptor, String layout) {
    this.owner = owner;
    this.name = name;
    this.descriptor = descriptor;
    this.layout = layout;
  }

  /** The letters of a conditional jump. Negating it, as coverage agents do, keeps them. */
  public static String getConditionLayout(int opcode) {
    if (opcode >= Opcodes.IF_ACMPEQ) {
      return "rr";
    }
    // The opcodes come in the order EQ, NE, LT, GE, GT, LE.
    int pairIndex = (opcode - Opcodes.IFEQ) % 6 / 2;
    return pairIndex == 0 ? "ee" : pairIndex == 1 ? "ll" : "gg";
  }

  /** The letters of a switch with {@code targetCount} distinct targets, the default included. */
  public static String getSwitchLayout(int targetCount) {
    StringBuilder letters = new StringBuilder("d");
    while (letters.length() < targetCount) {
      letters.append('c');
    }
    return letters.toString();
  }

  /** Class#method. */
  public String getLabel() {
    return owner + '#' + name;
  }

  void merge(MethodCoverage later) {
    hits.or(later.hits);
    deferredHits.or(later.deferredHits);
    enclosingCapture = enclosingCapture.isEmpty() ? later.enclosingCapture : enclosingCapture;
    captureLoss = captureLoss == CaptureLoss.NONE ? later.captureLoss : captureLoss;
  }

  void writeTo(Payload.Writer out) {
    out.text(owner).text(name).text(descriptor).text(layout);
    writeIndexes(hits, out);
    writeIndexes(deferredHits, out);
    out.text(enclosingCapture).text(captureLoss.name());
  }

  static MethodCoverage readFrom(Payload.Reader in) {
    MethodCoverage method = new MethodCoverage(in.text(), in.text(), in.text(), in.text());
    method.readIndexes(in, method.hits);
    method.readIndexes(in, method.deferredHits);
    method.enclosingCapture = in.text();
    method.captureLoss = CaptureLoss.valueOf(in.text());
    return method;
  }

  private static void writeIndexes(BitSet indexes, Payload.Writer out) {
    out.number(indexes.cardinality());
    for (int index = indexes.nextSetBit(0); index >= 0; index = indexes.nextSetBit(index + 1)) {
      out.number(index);
    }
  }

  private void readIndexes(Payload.Reader in, BitSet indexes) {
    for (long remaining = in.number(); remaining > 0; remaining--) {
      long index = in.number();
      if (index < 0 || index > layout.length()) {
        throw new IllegalArgumentException("branch index " + index + " is outside the layout");
      }
      indexes.set((int) index);
    }
  }
}
