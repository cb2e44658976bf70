package dev.holdfast.explore.diff;

import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ProgramLoader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks a finished run's objects all that a caller could. */
final class Inspection {
  private static final int MOST_QUESTIONS = 48;
  private static final int DEEPEST = 2;
  private static final int MOST_ELEMENTS = 2;
  private static final Invoke ELEMENT = Invoke.of(List.class, "get", int.class);

  /** An object, and the way to it from a step. */
  private static final class Place {
    final String key;
    final @Nullable Place parent;
    final @Nullable Op accessor;

    /** The step, or the position in the parent's list. */
    final int index;

    final int depth;

    /** The program's objects in its value, if that is a container. */
    final List<Object> elements = new ArrayList<>();

    final List<SequenceTail> tails = new ArrayList<>();

    @Nullable Object value;

    Place(String key, @Nullable Place parent, @Nullable Op accessor, int index) {
      this.key = key;
      this.parent = parent;
      this.accessor = accessor;
      this.index = index;
      depth = parent == null ? 0 : parent.depth + (accessor == ELEMENT ? 0 : 1);
    }
  }

  final Behaviour behaviour;

  /** The coverage goals whose effect this run could show. */
  BitSet reachedGoals = new BitSet();

  private final Run run;
  private final Copy copy;
  private final ContentReader reader;
  private final @Nullable String stop;
  private final List<Place> places = new ArrayList<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean hasOpaqueResult;

  /** {@code stop} says why the run was stopped, if it was. */
  Inspection(Run run, Copy copy, ContentReader reader, CallLog calls, @Nullable String stop) {
    this.run = run;
    this.copy = copy;
    this.reader = reader;
    this.stop = stop;
    // So far, only the arguments of collaborators have been read.
    hasOpaqueResult = copy.omissions.hasOpaqueObject;
    // The program may have caught the error that stopped it.
    behaviour =
        new Behaviour(
            stop == null ? run.completed() : Math.min(run.completed(), run.scenario.actIndex()),
            calls);
  }

  /**
   * Plain results and the exception first, then effects, then the steps' objects.
   *
   * @param onlyKey if not null, accessors are called only as far as this key needs them
   * @return false if looking broke a limit
   */
  boolean observe(String output, String errorOutput, @Nullable String onlyKey) {
    for (int step = 0; step < behaviour.end; step++) {
      Op op = run.scenario.step(step).op;
      if (Literals.isPlain(run.value(step))
          && !(op instanceof Literal)
          && op.type() != void.class) {
        behaviour.facts.put(String.valueOf(step), copy.describeValue(run.value(step), none -> {}));
      }
    }
    Throwable thrown = run.thrown();
    String endKey = String.valueOf(behaviour.end);
    if (stop != null) {
      behaviour.facts.put(endKey, stop);
    } else if (thrown != null) {
      behaviour.facts.put(endKey, copy.describeThrown(thrown));
    }
    if (behaviour.wasStopped() || (stop == null && thrown != null && isAccidental(thrown))) {
      return true;
    }
    behaviour.facts.put(Behaviour.OUTPUT, Sight.ofText(output));
    behaviour.facts.put(Behaviour.ERROR_OUTPUT, Sight.ofText(errorOutput));
    behaviour.facts.put(Behaviour.FILES, WrittenFiles.describeAll());
    behaviour.facts.put(Behaviour.SYSTEM_PROPERTIES, copy.systemProperties.describeChanges());
    if (stop != null) {
      reachedGoals = GoalProbes.takeReachedGoals(true);
      return true;
    } else if (thrown == null) {
      observeObjects(onlyKey);
    } else if (copy.isDeliberate(thrown)) {
      Content content = reader.readObjects(thrown, Collections.singletonList(thrown));
      Throwable cause = thrown.getCause();
      content.textsByPath.put(
          "getCause()", cause == null ? "null" : "a " + Sight.nameOf(cause.getClass()));
      behaviour.contents.put(endKey + Behaviour.CONTENT, content);
    }
    if (copy.hasBrokenLimit() || reader.hasBrokenLimit()) {
      return false;
    }
    boolean isComplete = observeTails() && !copy.omissions.isTruncated && !hasOpaqueResult;
    reachedGoals = GoalProbes.takeReachedGoals(thrown != null);
    if (reader.callbacks.invokeParameterless()) {
      reachedGoals.or(GoalProbes.takeReachedGoals(false));
      // A few sample arguments can show a difference, but not that there is none.
      reader.callbacks.invokeWithSamples(run);
    }
    if (!isComplete) {
      // The effect of a change may be in the part that was not read.
      reachedGoals.clear();
    }
    return true;
  }

  /** Returns false if a sequence was not read to its end. */
  private boolean observeTails() {
    for (Place place : places) {
      if (!place.tails.isEmpty()) {
        String text = SequenceTail.describeAll(place.tails, copy);
        if (text == null || copy.hasBrokenLimit()) {
          return false;
        }
        behaviour
            .contents
            .computeIfAbsent(place.key + Behaviour.CONTENT, key -> new Content())
            .textsByPath
            .put("rest", text);
      }
    }
    return copy.omissions.tails.isEmpty();
  }

  /** Whether the first step with the value of {@code step} is a call of the program. */
  private boolean isNewResult(int step) {
    int first =
        IntStream.range(0, step)
            .filter(earlier -> run.value(earlier) == run.value(step))
            .findFirst()
            .orElse(step);
    Op op = run.scenario.step(first).op;
    return op instanceof Invoke && !Types.isJdk(((Invoke) op).owner);
  }

  /** Which effects precede such an exception depends on the order of independent statements. */
  private boolean isAccidental(Throwable thrown) {
    return !copy.isDeliberate(thrown)
        && (thrown instanceof NullPointerException
            || thrown instanceof ClassCastException
            || thrown instanceof IndexOutOfBoundsException
            || thrown instanceof ArithmeticException
            || thrown instanceof LinkageError);
  }

  private void observeObjects(@Nullable String onlyKey) {
    for (int step = run.completed() - 1; step >= 0; step--) {
      if (!Literals.isPlain(run.value(step)) && seen.add(run.value(step))) {
        Place place = new Place(String.valueOf(step), null, null, step);
        place.value = run.value(step);
        places.add(place);
        copy.omissions.hasOpaqueObject = false;
        note(place, place.value);
        hasOpaqueResult |= copy.omissions.hasOpaqueObject && isNewResult(step);
      }
    }
    if (onlyKey == null && !copy.hasBrokenLimit()) {
      askAccessors();
    }
    for (Place place : places) {
      String key = place.key + Behaviour.CONTENT;
      Object value = place.value;
      if (value != null && !copy.hasBrokenLimit() && (onlyKey == null || onlyKey.equals(key))) {
        List<@Nullable Object> objects = new ArrayList<>(place.elements);
        // Those that were asked already keep their index.
        objects.replaceAll(element -> onlyKey == null && seen.contains(element) ? null : element);
        if (onlyKey != null
            || place.depth >= DEEPEST
            || Callbacks.findFunctionalMethod(value.getClass()) != null) {
          objects.add(value);
        }
        if (!objects.isEmpty()) {
          behaviour.contents.put(key, reader.readObjects(value, objects));
        }
      }
    }
  }

  static String formatAccessor(Op accessor) {
    return accessor instanceof Invoke
        ? ((Invoke) accessor).target.getName() + "()"
        : ((FieldOp) accessor).field.getName();
  }

  private void askAccessors() {
    int limit = places.size() + MOST_QUESTIONS;
    for (int i = 0; i < places.size() && places.size() < limit; i++) {
      Place place = places.get(i);
      Object value = place.value;
      if (value == null || place.depth >= DEEPEST || Stubs.typeOf(value) != null) {
        continue;
      } else if (value instanceof List && Types.isJdk(value.getClass())) {
        askElements(place, (List<?>) value);
      }
      for (Op accessor : copy.accessorsOf(value.getClass())) {
        ask(new Place(place.key + '.' + formatAccessor(accessor), place, accessor, 0), value);
        if (copy.hasBrokenLimit()) {
          copy.neverAsk(accessor);
          return;
        }
      }
    }
  }

  private void askElements(Place place, List<?> list) {
    for (int i = 0; i < MOST_ELEMENTS; i++) {
      Place element = new Place(place.key + ".get(" + i + ")", place, ELEMENT, i);
      try {
        element.value = i < list.size() ? list.get(i) : null;
      } catch (RuntimeException staleView) {
        return;
      }
      if (element.value != null
          && ProgramLoader.loaded(element.value.getClass())
          && seen.add(element.value)) {
        places.add(element);
      }
    }
  }

  private void ask(Place place, Object receiver) {
    places.add(place);
    long hitCount = GoalProbes.getHitCount();
    copy.omissions.hasOpaqueObject = false;
    try {
      Object value = Objects.requireNonNull(place.accessor).apply(new Object[] {receiver}, run);
      note(place, value);
      hasOpaqueResult |= copy.omissions.hasOpaqueObject && GoalProbes.getHitCount() != hitCount;
      place.value = Literals.isPlain(value) || !seen.add(value) ? null : value;
    } catch (Throwable thrown) {
      behaviour.facts.put(place.key, copy.describeThrown(thrown));
    }
  }

  private void note(Place place, @Nullable Object value) {
    int earlierTailCount = copy.omissions.tails.size();
    behaviour.facts.put(place.key, copy.describeValue(value, place.elements::add));
    while (copy.omissions.tails.size() > earlierTailCount) {
      place.tails.add(copy.omissions.tails.remove(earlierTailCount));
    }
  }

  /** Whether the step gave a value that later steps cannot have changed. */
  boolean isPlain(int step) {
    return step < run.completed() && Literals.isPlain(run.value(step));
  }

  /** Adds the steps that ask for the fact, and gives the step that then holds it, or -1. */
  int addStepsFor(String key, List<Step> steps) {
    return places.stream()
        .filter(place -> place.key.equals(key))
        .findFirst()
        .map(place -> addStepsFor(place, steps))
        .orElseGet(() -> Character.isDigit(key.charAt(0)) ? Integer.parseInt(key) : -1);
  }

  private static int addStepsFor(Place place, List<Step> steps) {
    if (place.parent == null || place.accessor == null) {
      return place.index;
    }
    int receiver = addStepsFor(place.parent, steps);
    if (place.accessor == ELEMENT) {
      steps.add(new Step(new Literal(place.index)));
      steps.add(new Step(ELEMENT, receiver, steps.size() - 1));
    } else {
      steps.add(new Step(place.accessor, receiver));
    }
    return steps.size() - 1;
  }
}
