package dev.holdfast.worker.plan;

import dev.holdfast.worker.carve.Origin;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes an object by repeating the calls by which the run made it. */
final class Retracing {
  private final Assembly assembly;

  /** For each repeated call, the steps of its inputs and then its own; -1 for what is lacking. */
  private final IdentityHashMap<Origin.Event, int[]> repeated = new IdentityHashMap<>();

  Retracing(Assembly assembly) {
    this.assembly = assembly;
  }

  /** The object's step, or -1 if a test cannot make it this way. */
  int follow(@Nullable Origin origin) {
    if (!(origin instanceof Origin.ByCall)) {
      return -1;
    }
    List<Origin.Event> events = new ArrayList<>();
    Set<Origin.Event> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.addAll(repeated.keySet());
    collect(origin, seen, events);
    events.sort(Comparator.comparingLong(event -> event.start));
    for (Origin.Event event : events) {
      if (!repeated.containsKey(event)) {
        repeat(event);
      }
    }
    return stepOf((Origin.ByCall) origin);
  }

  private static void collect(
      @Nullable Object input, Set<Origin.Event> seen, List<Origin.Event> into) {
    if (input instanceof Origin.ByCall && seen.add(((Origin.ByCall) input).event)) {
      into.add(((Origin.ByCall) input).event);
      for (Object earlier : ((Origin.ByCall) input).event.inputs) {
        collect(earlier, seen, into);
      }
    }
  }

  private int stepOf(Origin.ByCall origin) {
    int[] steps = repeated.get(origin.event);
    if (steps == null) {
      return -1;
    }
    return steps[origin.position == Origin.ByCall.RESULT ? steps.length - 1 : origin.position];
  }

  private void repeat(Origin.Event event) {
    Executable target;
    try {
      target = event.method.in(assembly.loader);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new Assembly.DeadEnd(e.toString());
    }
    int count = event.inputs.length;
    int first = count - target.getParameterCount();
    int[] steps = new int[count + 1];
    java.util.Arrays.fill(steps, -1);
    repeated.put(event, steps);
    int[] inputs = new int[count];
    for (int i = 0; i < count; i++) {
      Object input = event.inputs[i];
      Class<?> declared =
          i < first ? target.getDeclaringClass() : target.getParameterTypes()[i - first];
      steps[i] =
          input instanceof Origin.ByCall
              ? stepOf((Origin.ByCall) input)
              : input instanceof Origin.Copy
                  ? assembly.copy((Origin.Copy) input, declared)
                  : assembly.value(input, Types.erase(declared));
      inputs[i] = steps[i] < 0 ? assembly.literal(null) : steps[i];
    }
    Invoke invoke = Invoke.find(target, target.getDeclaringClass(), assembly.access);
    if (invoke != null && (first == 0 || steps[0] >= 0)) {
      steps[count] = assembly.add(invoke, inputs);
    }
  }
}
