package dev.holdfast.explore.search;

import dev.holdfast.explore.build.Told;
import dev.holdfast.worker.mutate.Mutant;
import dev.holdfast.worker.mutate.Mutants;
import dev.holdfast.worker.mutate.Sharpener;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.observe.QuickTrial;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.Match;
import dev.holdfast.worker.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs Scenarios, and notes the slots that each reaches and how near it comes to the others. */
final class Tracker extends QuickTrial {
  static final int EDGES = 1 << 14;
  static final long FUEL = 30_000;
  private static final long WORK_TO_UNDO = 3_000;

  /** A collection is left out: it is more often walked than printed. */
  private static final ClassValue<Boolean> PRINTS_IDENTITY =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !Iterable.class.isAssignableFrom(type)
              && !Map.class.isAssignableFrom(type)
              && Types.supertypes(type).stream()
                  .noneMatch(
                      owner ->
                          owner != Object.class
                              && !owner.isInterface()
                              && Members.declared(owner, "toString") != null);
        }
      };

  /** By slot, less {@link #firstSlot}. Null for a slot of another class. */
  private @Nullable Branch[] branches = {};

  private int firstSlot;
  private @Nullable Vicinity vicinity;
  private boolean strayed;
  private boolean noting;
  private @Nullable Operands operands;
  private long runs;
  private long allWork;
  private int previous;
  private double wideGap = -1;

  /** Of the latest run that was noted. */
  final List<Branch> reached = new ArrayList<>();

  /** Pairs of slots in a row, hashed, with how often each was taken. */
  final int[] edges = new int[EDGES];

  final int[] edgeCounts = new int[EDGES];
  int edgeCount;

  /** How many threads were made on the search's thread. A new thread inherits from its maker. */
  private final AtomicInteger threadsMade = new AtomicInteger();

  private final ThreadLocal<Boolean> inheritance =
      new InheritableThreadLocal<Boolean>() {
        @Override
        protected Boolean childValue(Boolean parent) {
          threadsMade.incrementAndGet();
          return parent;
        }
      };

  Tracker(Lab lab) {
    super(lab);
    inheritance.set(true);
  }

  void follow(@Nullable Branch[] bySlot, int first) {
    branches = bySlot;
    firstSlot = first;
  }

  void keepWithin(@Nullable Vicinity bounds) {
    vicinity = bounds;
  }

  /** Whether the latest run left the vicinity, or made a text of an identity hash. */
  boolean strayed() {
    return strayed;
  }

  long runs() {
    return runs;
  }

  /** The work of all runs so far. */
  long allWork() {
    return allWork;
  }

  boolean madeThread() {
    return threadsMade.get() > 0;
  }

  /** Runs it to its end, noting what it reaches. */
  Run note(Scenario scenario) {
    for (int i = 0; i < edgeCount; i++) {
      edgeCounts[edges[i]] = 0;
    }
    for (int i = 0; i < reached.size(); i++) {
      reached.get(i).isInLatestRun = false;
      reached.get(i).decision.latestGap = Double.POSITIVE_INFINITY;
    }
    reached.clear();
    edgeCount = 0;
    previous = 0;
    noting = true;
    try {
      return run(scenario, FUEL);
    } finally {
      noting = false;
    }
  }

  Run run(Scenario scenario, long fuel) {
    runs++;
    threadsMade.lazySet(0);
    strayed = false;
    try (QuickTrial open = this) {
      return open.start(scenario, Told.answersIn(scenario), fuel);
    } finally {
      allWork += work() + scenario.size() + (changedStatics() || wroteFiles() ? WORK_TO_UNDO : 0);
    }
  }

  Run runWith(Mutant mutant, Entry real) {
    Mutants.switchOn(mutant);
    try {
      return run(real.scenario, Sharpener.fuelAfter(real.work));
    } finally {
      Mutants.switchOff();
    }
  }

  Operands operandsOf(Entry entry) {
    Operands heard = new Operands();
    operands = heard;
    try {
      run(entry.scenario, FUEL);
    } finally {
      operands = null;
    }
    return heard;
  }

  private boolean isOpen(int slot) {
    Branch branch = branchAt(slot);
    return branch != null && branch.witness == null;
  }

  private @Nullable Branch branchAt(int slot) {
    int index = slot - firstSlot;
    return index >= 0 && index < branches.length ? branches[index] : null;
  }

  @Override
  public void reached(int slot) {
    super.reached(slot);
    strayed |= vicinity != null && vicinity.isLeftAt(slot) && !Trace.isInitializing();
    Branch branch = noting || operands != null ? branchAt(slot) : null;
    if (branch == null || Trace.isInitializing()) {
      return;
    } else if (operands != null) {
      operands.passed(branch.decision);
      return;
    }
    if (!branch.isInLatestRun) {
      branch.isInLatestRun = true;
      reached.add(branch);
    }
    int edge = (previous >>> 1 ^ branch.hash) & (EDGES - 1);
    previous = branch.hash;
    if (edgeCounts[edge]++ == 0) {
      edges[edgeCount++] = edge;
    }
  }

  @Override
  public void compared(int slot, int left, int right) {
    double wide = wideGap;
    wideGap = -1;
    Branch branch = noting ? branchAt(slot) : null;
    if (branch != null && branch.decision.open > 0) {
      branch.decision.latestGap =
          Math.min(branch.decision.latestGap, wide >= 0 ? wide : Math.abs((double) left - right));
    } else if (operands != null && wide < 0) {
      operands.numbers(left, right);
    }
  }

  @Override
  public void comparing(long left, long right) {
    wideGap =
        Math.abs((left ^ right) >= 0 ? (double) (left - right) : (double) left - (double) right);
    if (operands != null) {
      operands.numbers(left, right);
    }
  }

  @Override
  public void comparing(double left, double right) {
    wideGap = Double.isFinite(left - right) ? Math.abs(left - right) : Double.MAX_VALUE;
    if (operands != null) {
      operands.numbers(left, right);
    }
  }

  @Override
  public void selecting(int key, Map<Integer, Integer> slotsByKey) {
    if (operands != null) {
      Set<Integer> all = new TreeSet<>(slotsByKey.keySet());
      Object[] open =
          all.stream().filter(each -> isOpen(slotsByKey.getOrDefault(each, -1))).toArray();
      operands.selected(key, open.length > 0 ? open : all.toArray());
    }
  }

  @Override
  public void matching(Match match, Object first, Object second) {
    if (operands != null && !Trace.isInitializing()) {
      operands.matched(match, first, second);
    }
  }

  @Override
  public Object walking(Object walked) {
    strayed |= PRINTS_IDENTITY.get(walked.getClass());
    return walked;
  }
}
