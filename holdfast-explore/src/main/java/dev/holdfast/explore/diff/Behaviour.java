package dev.holdfast.explore.diff;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one run showed, as texts under keys that mean the same in every build. */
public final class Behaviour implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Keys for what no step holds. The others are a step's number, and any accessors after it. */
  public static final String COMMANDS = "commands";

  public static final String OUTPUT = "output";
  public static final String ERROR_OUTPUT = "errorOutput";
  public static final String FILES = "files";
  public static final String SYSTEM_PROPERTIES = "systemProperties";

  /** Ends the key of the {@link Content} of the objects in a value. */
  public static final String CONTENT = ".content";

  static final String RETURNS = "returns";
  static final String EXITS = "exits with status ";
  static final String DENIED = "is denied by the sandbox: it tries to ";
  static final String ENDLESS = "does not end";
  private static final String THROWS = "throws ";

  /** A tenth of the lowest limit on iterations. */
  private static final long MAX_WORK_BESIDE_ENDLESS = Copy.FUEL / 10;

  /** The most telling first. */
  final Map<String, String> facts = new LinkedHashMap<>();

  final Map<String, Content> contents = new LinkedHashMap<>();

  final CallLog calls;

  /** The step that threw or was stopped, or the number of steps. */
  public final int end;

  /** The iterations that the steps took. */
  long work;

  boolean hasTimedOut;

  Behaviour(int end, CallLog calls) {
    this.calls = calls;
    this.end = end;
  }

  /** A run in which {@code step} was stopped for the given reason. */
  static Behaviour createEndless(int step, String reason) {
    Behaviour behaviour = new Behaviour(step, new CallLog());
    behaviour.facts.put(String.valueOf(step), ENDLESS + " (" + reason + ")");
    return behaviour;
  }

  /** The JVM's and the JDK's own messages are left out: they quote the code, and vary by JDK. */
  static String ofThrown(Throwable thrown, boolean isDeliberate) {
    String message = isDeliberate ? thrown.getMessage() : null;
    return THROWS
        + Sight.nameOf(thrown.getClass())
        + (message == null ? "" : "(" + Sight.ofText(message) + ")");
  }

  static boolean differ(String one, String other) {
    boolean lacksMessage =
        one.startsWith(THROWS) && (one.startsWith(other + "(") || other.startsWith(one + "("));
    return !one.equals(other)
        && !lacksMessage
        && !(one.startsWith(ENDLESS) && other.startsWith(ENDLESS));
  }

  /** How a call ended, without the details. */
  public static String kindOf(String fact) {
    for (String kind : new String[] {EXITS, DENIED, ENDLESS}) {
      if (fact.startsWith(kind)) {
        return kind;
      }
    }
    int message = fact.indexOf('(');
    return !fact.startsWith(THROWS) ? RETURNS : message < 0 ? fact : fact.substring(0, message);
  }

  String fact(String key) {
    return facts.getOrDefault(key, RETURNS);
  }

  /** False if the run broke off, so that its output, files and calls are incomplete. */
  boolean hasEffects() {
    return facts.containsKey(OUTPUT);
  }

  boolean isEndless() {
    return fact(String.valueOf(end)).startsWith(ENDLESS);
  }

  /** Whether Holdfast stopped the run, so that its outcome is unknown. */
  boolean wasStopped() {
    return isEndless() || fact(String.valueOf(end)).startsWith(DENIED);
  }

  /**
   * At least one run must have ended, well within the limit that stopped the other, and no impure
   * query may explain a difference.
   */
  public boolean isComparableWith(Behaviour other) {
    return !(wasStopped() && other.wasStopped())
        && !calls.dependsOnQueryOrder(other.calls)
        && !(isEndless() && other.work > MAX_WORK_BESIDE_ENDLESS)
        && !(other.isEndless() && work > MAX_WORK_BESIDE_ENDLESS);
  }

  /** The keys that both runs have and disagree on, the most telling first. */
  List<String> findDifferingKeys(Behaviour other) {
    List<String> keys = new ArrayList<>();
    if (end != other.end) {
      keys.add(String.valueOf(Math.min(end, other.end)));
      return keys;
    }
    keys.addAll(facts.keySet());
    keys.add(COMMANDS);
    keys.addAll(contents.keySet());
    keys.removeIf(key -> compare(key, other) == null);
    return keys;
  }

  /** Null if the runs agree on {@code key}. A run that ends earlier differs at that step. */
  public @Nullable Contrast compare(String key, Behaviour other) {
    if (end != other.end) {
      String step = String.valueOf(Math.min(end, other.end));
      return new Contrast(fact(step), other.fact(step));
    } else if (key.equals(COMMANDS)) {
      if (!hasEffects() || !other.hasEffects()) {
        return null;
      }
      Contrast commands = calls.compareCommands(other.calls);
      // Which queries precede an exception depends on their order.
      boolean isComplete = !facts.containsKey(String.valueOf(end));
      return commands == null && isComplete ? calls.compareQueries(other.calls) : commands;
    } else if (key.endsWith(CONTENT)) {
      Content ours = contents.get(key);
      Content theirs = other.contents.get(key);
      return ours == null || theirs == null || ours.matches(theirs)
          ? null
          : new Contrast(ours.render(theirs), theirs.render(ours));
    }
    String ours = facts.get(key);
    String theirs = other.facts.get(key);
    return ours != null && theirs != null && differ(ours, theirs)
        ? new Contrast(ours, theirs)
        : null;
  }
}
