package dev.holdfast.agent.probe;

import dev.holdfast.agent.bridge.HoldfastHooks;
import dev.holdfast.agent.recording.MethodCoverage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the numbers that probes pass to the hooks stand for. */
public final class Sites {
  private static final int MAX_MEMBERS = 1 << 16;

  public final StaticFields statics = new StaticFields();

  private volatile MethodSite[] methodOfProbe = new MethodSite[4096];

  /** By probe: one more than its coverage index, or 0 if it has none. */
  private volatile char[] coverageIndexes = new char[4096];

  private int probeCount;
  private int switchCount;
  private volatile int[][] publishedSwitchTables = HoldfastHooks.switchTables;
  private volatile Signature[] members = new Signature[1024];
  private final Map<String, Integer> memberNumbers = new HashMap<>();

  /** The method that has this id, or that this probe is in. */
  public MethodSite method(int probe) {
    return methodOfProbe[probe];
  }

  /** The probe's index in its method's {@link MethodCoverage}; -1 unless an entry or a branch. */
  public int getCoverageIndex(int probe) {
    return coverageIndexes[probe] - 1;
  }

  /** The method that is called, or the static field that is used, at a site. */
  public Signature member(int number) {
    return members[number];
  }

  synchronized MethodSite addMethod(
      Signature signature, boolean isRoot, String superclass, List<MethodSite> rootsOfClass) {
    MethodSite method = new MethodSite(probeCount, signature, isRoot, superclass, rootsOfClass);
    addProbes(method, MethodSite.OWN_PROBES);
    coverageIndexes[method.id + MethodSite.ENTERED] = MethodCoverage.ENTRY_INDEX + 1;
    return method;
  }

  /** Adds a probe for each letter of {@code layout}, and returns the first one's number. */
  synchronized int addBranchProbes(MethodSite method, String layout) {
    int first = addProbes(method, layout.length());
    for (int offset = 0; offset < layout.length(); offset++) {
      coverageIndexes[first + offset] = (char) (method.branchLayout.length() + offset + 2);
    }
    method.branchLayout.append(layout);
    return first;
  }

  /** Adds to {@link HoldfastHooks#switchTables}, and returns the switch number. */
  synchronized int addSwitchTable(int[] table) {
    int[][] tables = HoldfastHooks.switchTables;
    if (switchCount == tables.length) {
      tables = Arrays.copyOf(tables, 2 * switchCount);
    }
    tables[switchCount] = table;
    // The volatile write orders the copy's contents before its publication.
    publishedSwitchTables = tables;
    HoldfastHooks.switchTables = publishedSwitchTables;
    return switchCount++;
  }

  /** Arms that many new probes, and returns the first one's number. */
  synchronized int addProbes(MethodSite method, int count) {
    int first = probeCount;
    int end = first + count;
    if (end > HoldfastHooks.MARKS.length) {
      throw new IllegalStateException("too much code is included");
    }
    MethodSite[] methods = methodOfProbe;
    if (end > methods.length) {
      methods = Arrays.copyOf(methods, 2 * end);
      coverageIndexes = Arrays.copyOf(coverageIndexes, methods.length);
    }
    for (int probe = first; probe < end; probe++) {
      methods[probe] = method;
      HoldfastHooks.MARKS[probe] = HoldfastHooks.ARMED;
    }
    methodOfProbe = methods;
    probeCount = end;
    return first;
  }

  synchronized int memberNumber(String internalOwner, String name, String descriptor) {
    String key = internalOwner + '.' + name + descriptor;
    Integer known = memberNumbers.get(key);
    if (known != null) {
      return known;
    }
    int number = memberNumbers.size();
    if (number == MAX_MEMBERS) {
      throw new IllegalStateException("too much code is included");
    }
    Signature[] table = number < members.length ? members : Arrays.copyOf(members, 2 * number);
    table[number] = new Signature(internalOwner.replace('/', '.'), name, descriptor);
    members = table;
    memberNumbers.put(key, number);
    return number;
  }
}
