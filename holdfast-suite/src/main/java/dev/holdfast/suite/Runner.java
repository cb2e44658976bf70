package dev.holdfast.suite;

import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state of one run. It belongs to one thread at a time. Make one with {@link Runners}. */
public final class Runner {
  private final Callbacks callbacks = new Callbacks();
  private final ResultProperties properties = new ResultProperties();
  private final Selection selection = new Selection();
  private final Map<Verdict, Long> counts = new EnumMap<>(Verdict.class);
  private final Deque<Group> groups = new ArrayDeque<>();
  private final List<String> problems = new ArrayList<>();
  private String name = "";
  private @Nullable Object auxiliary;
  private boolean finished;

  Runner() {}

  public Callbacks callbacks() {
    return callbacks;
  }

  public ResultProperties properties() {
    return properties;
  }

  /** The name of the check or group that started last. */
  public String name() {
    return name;
  }

  /** The latest check's verdict or, while it runs, what the lists say of it. */
  public Optional<Verdict> kind() {
    return properties
        .get(ResultProperties.KIND)
        .filter(Verdict.class::isInstance)
        .map(Verdict.class::cast);
  }

  /** Whether the latest check passed or failed as expected. */
  public boolean passed() {
    return kind().filter(kind -> kind == Verdict.PASS || kind == Verdict.XFAIL).isPresent();
  }

  /** The latest check as reporters take it. Throws if it has no kind yet. */
  public Result result() {
    Verdict kind = kind().orElseThrow(() -> new UsageError("No check has a result yet."));
    return Results.describe(Result.of(path(), name, kind), properties);
  }

  public long count(Verdict kind) {
    return counts.getOrDefault(kind, 0L);
  }

  /** Bad counts, bad closing names and unclosed groups, in words. */
  public List<String> problems() {
    List<String> all = new ArrayList<>(problems);
    path().forEach(group -> all.add(neverClosed(group)));
    return Collections.unmodifiableList(all);
  }

  public boolean succeeded() {
    return count(Verdict.FAIL) == 0 && count(Verdict.XPASS) == 0 && problems().isEmpty();
  }

  /** The open groups, outermost first. */
  public List<String> path() {
    return names(groups.descendingIterator());
  }

  /** The open groups, innermost first. */
  public List<String> stack() {
    return names(groups.iterator());
  }

  /** A value for the owner of the runner. The library never touches it. */
  public @Nullable Object auxiliary() {
    return auxiliary;
  }

  public void setAuxiliary(@Nullable Object value) {
    auxiliary = value;
  }

  /** Starts afresh, keeping the callbacks, the auxiliary value and any run list. */
  public void reset() {
    counts.clear();
    groups.clear();
    problems.clear();
    properties.clear();
    selection.forgetFrom(0);
    name = "";
    finished = false;
  }

  Selection selection() {
    return selection;
  }

  /** Notes that a check or group starts, as a child of the innermost group. */
  void start(String name) {
    this.name = name;
    finished = false;
    if (!groups.isEmpty()) {
      innermost().addChild();
    }
  }

  void tally(Verdict kind) {
    counts.merge(kind, 1L, Long::sum);
  }

  void problem(String problem) {
    problems.add(problem);
  }

  int depth() {
    return groups.size();
  }

  Group innermost() {
    if (groups.isEmpty()) {
      throw new UsageError("No group is open. Each end() needs a begin() before it.");
    }
    return groups.getFirst();
  }

  boolean isOpen(Group group) {
    return groups.contains(group);
  }

  void push(Group group) {
    groups.push(group);
  }

  void pop(Group group) {
    if (groups.remove(group)) {
      selection.forgetFrom(depth() + 1);
    }
  }

  /** Fires the final callback, unless nothing has started since it last fired. */
  void finishIfNeeded() {
    if (!finished) {
      finished = true;
      callbacks.finish().accept(this);
    }
  }

  static String neverClosed(String group) {
    return "The group \"" + group + "\" was never closed.";
  }

  private static List<String> names(Iterator<Group> groups) {
    List<String> names = new ArrayList<>();
    groups.forEachRemaining(group -> names.add(group.name()));
    return Collections.unmodifiableList(names);
  }
}
