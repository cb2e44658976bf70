package dev.holdfast.agent.probe;

import dev.holdfast.agent.recording.MethodCoverage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method with probes. It holds names only, so that the program's classes can be unloaded. */
public final class MethodSite {
  /** Offsets from {@link #id} of the probes that every method has. */
  public static final int ENTERED = 1;

  public static final int RETURNED_NOTHING = 2;
  public static final int RETURNED_SOMETHING = 3;
  public static final int THREW = 4;
  static final int OWN_PROBES = 5;

  /** The number of the mark that says whether the method is armed. */
  public final int id;

  public final Signature signature;

  /** Whether its calls can be captured. Other methods only report their branches. */
  public final boolean isRoot;

  public final String superclass;

  /** The methods of the same class that are roots. */
  public final List<MethodSite> rootsOfClass;

  /** Each is null if the class file does not say. */
  public final @Nullable String[] parameterNames;

  /** Complete before the method can run. See {@link MethodCoverage#layout}. */
  final StringBuilder branchLayout = new StringBuilder();

  MethodSite(
      int id,
      Signature signature,
      boolean isRoot,
      String superclass,
      List<MethodSite> rootsOfClass) {
    this.id = id;
    this.signature = signature;
    this.isRoot = isRoot;
    this.superclass = superclass;
    this.rootsOfClass = rootsOfClass;
    parameterNames = new String[signature.parameterCount()];
  }

  public MethodCoverage createCoverage() {
    return new MethodCoverage(
        signature.owner, signature.name, signature.descriptor, branchLayout.toString());
  }
}
