package dev.holdfast.worker.observe;

import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.trace.Stopwatch;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Calls a trial's accessors, notes what each reads, and sees to it that none changes anything. */
final class Interview {
  private static final int MOST_QUERIES = 150;
  private static final int MILLIS_PER_SUBJECT = 300;

  /**
   * An accessor that does more computes rather than reports, and would slow each run of the test.
   */
  private static final int MOST_WORK = 150_000;

  /** Stops a recursion over shared objects, which may take exponential time. */
  private static final int MAX_PROBES_PER_QUERY = 2 * MOST_WORK;

  private static final int QUERIES_PER_LOOK = 16;
  private static final Pattern LOOK_UP = Pattern.compile("(get|contains|has|is)([A-Z].*)");

  /** An accessor changed the state or broke a limit, so the trial must be run again without it. */
  static final class Disturbed extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private final Trial trial;
  private final Accessors accessors;
  private final Consumer<Object> detours;
  private int queries;
  private long deadline;

  /**
   * @param detours hears of the answers that are not worth looking into
   */
  Interview(Trial trial, Accessors accessors, Consumer<Object> detours) {
    this.detours = detours;
    this.trial = trial;
    this.accessors = accessors;
  }

  /** Each subject gets a limited number of questions. */
  void begin() {
    queries = 0;
  }

  /** A look-up such as {@code get(x, y)}, with the act's own first arguments, or index 0. */
  @Nullable Answer answerWithKeys(Query query, Object value, Invoke getter, Set<Object> seen)
      throws Disturbed {
    Step act = trial.run.scenario.act();
    String name = getter.target.getName();
    if (!(act.op instanceof Invoke) || ((Invoke) act.op).target.equals(getter.target)) {
      return null;
    }
    Matcher lookUp = LOOK_UP.matcher(name);
    String noun = lookUp.matches() ? lookUp.group(2) : null;
    boolean isGeneral = name.equals("get") || name.equals("contains") || name.equals("containsKey");
    if (!isGeneral && (noun == null || !((Invoke) act.op).target.getName().endsWith(noun))) {
      return null;
    }
    int first = ((Invoke) act.op).hasReceiver() ? 1 : 0;
    Class<?>[] parameters = getter.target.getParameterTypes();
    Class<?>[] given = ((Invoke) act.op).target.getParameterTypes();
    Query[] keys = new Query[parameters.length];
    @Nullable Object[] inputs = new Object[parameters.length + 1];
    inputs[0] = value;
    boolean actWasOnIt = first == 1 && trial.run.value(act.inputs[0]) == value;
    for (int i = 0; i < parameters.length; i++) {
      if (actWasOnIt && i < given.length && given[i] == parameters[i]) {
        keys[i] = Query.step(act.inputs[first + i]);
        inputs[i + 1] = trial.run.value(act.inputs[first + i]);
      } else if (parameters[i] == int.class && name.startsWith("get")) {
        keys[i] = Query.literal(0);
        inputs[i + 1] = 0;
      } else {
        return null;
      }
    }
    return answer(query.then(getter, keys), inputs, seen);
  }

  /** Applies the query's last operation; null if it threw. */
  @Nullable Answer answer(Query query, @Nullable Object[] inputs, Set<Object> seen)
      throws Disturbed {
    Op op = ((Query.Applied) query).op;
    if (++queries > MOST_QUERIES || (queries % QUERIES_PER_LOOK == 0 && isOverdue())) {
      return null;
    }
    if (op instanceof Invoke
        && ((Invoke) op).target.getName().equals("toString")
        && inputs.length == 1
        && ExpandedSize.isTooLarge(inputs[0])) {
      return null;
    }
    Answer answer = null;
    int stubCalls = trial.run.stubCalls.size();
    long workBefore = trial.work();
    // A getter may fill a cache on its first call, but must change nothing on its second.
    for (int call = 0;
        call == 0 || (call == 1 && trial.watch.queryWrote && Accessors.isGetter(op));
        call++) {
      trial.watch.beginQuery();
      Trace.limitProbes(MAX_PROBES_PER_QUERY);
      try {
        Object value = op.apply(inputs, trial.run);
        boolean builds = op instanceof Invoke && ((Invoke) op).target.getName().equals("build");
        if (value != null && !builds && trial.watch.isDetour(value)) {
          detours.accept(value);
        }
        answer = answer != null ? answer : new Answer(query, value, seen, trial.watch.read);
      } catch (Throwable notForThisState) {
        answer = null;
      } finally {
        Trace.limitProbes(Long.MAX_VALUE);
      }
    }
    if (trial.watch.queryWrote || trial.fault() != null) {
      accessors.reject(op);
      throw new Disturbed();
    }
    if (trial.run.stubCalls.size() > stubCalls) {
      trial.run.stubCalls.subList(stubCalls, trial.run.stubCalls.size()).clear();
      return null;
    }
    if (trial.work() - workBefore > MOST_WORK) {
      queries += MOST_QUERIES / 3;
      return null;
    }
    if (answer != null && op instanceof FieldOp) {
      Field field = ((FieldOp) op).field;
      Object owner = inputs.length == 0 ? field.getDeclaringClass() : inputs[0];
      answer.seen.add(new Watch.Place(Objects.requireNonNull(owner), field));
    }
    return answer;
  }

  private boolean isOverdue() {
    long now = Stopwatch.millis();
    deadline = queries == QUERIES_PER_LOOK ? now + MILLIS_PER_SUBJECT : deadline;
    queries = now > deadline ? MOST_QUERIES : queries;
    return queries >= MOST_QUERIES;
  }

  /** A query with its value, and the places that were read on the way to it. */
  static final class Answer {
    final Query query;
    final @Nullable Object value;
    final Set<Object> seen;

    Answer(Query query, @Nullable Object value, Set<Object> before, Set<Watch.Place> read) {
      this.query = query;
      this.value = value;
      seen = new HashSet<>(before);
      seen.addAll(read);
    }
  }
}
