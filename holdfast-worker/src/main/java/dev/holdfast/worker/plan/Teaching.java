package dev.holdfast.worker.plan;

import dev.holdfast.agent.recording.Callback;
import dev.holdfast.agent.recording.Fill;
import dev.holdfast.agent.recording.Interaction;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.worker.scenario.CallPattern;
import dev.holdfast.worker.scenario.CallbackUse;
import dev.holdfast.worker.scenario.Calls;
import dev.holdfast.worker.scenario.Deed;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.StubAnswer;
import dev.holdfast.worker.scenario.StubAnswer.Way;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts together the step that teaches a stub its answers to one pattern of calls. */
final class Teaching {
  private final Assembly assembly;
  private final CallPattern pattern;
  private final List<Interaction> interactions;
  private final List<Way> ways = new ArrayList<>();
  private final List<List<Deed>> deeds = new ArrayList<>();

  /** The stub, then an answer for each turn, then what the deeds need. */
  private final List<Integer> inputs = new ArrayList<>();

  Teaching(Assembly assembly, CallPattern pattern, List<Interaction> all) {
    this.assembly = assembly;
    this.pattern = pattern;
    // A stub repeats its last answer by itself.
    int count = all.size();
    while (count > 1 && isSameAnswer(all.get(count - 1), all.get(count - 2))) {
      count--;
    }
    interactions = all.subList(0, count);
  }

  private static boolean isSameAnswer(Interaction one, Interaction other) {
    return Graphs.areAlike(one.outcome.value, other.outcome.value)
        && Objects.equals(one.outcome.thrown, other.outcome.thrown)
        && one.fills.isEmpty()
        && other.fills.isEmpty()
        && one.callback == other.callback;
  }

  void teach(int stub) {
    inputs.addAll(Collections.nCopies(interactions.size() + 1, stub));
    for (int turn = 0; turn < interactions.size(); turn++) {
      Interaction real = interactions.get(turn);
      List<Deed> done = new ArrayList<>();
      real.fills.forEach(fill -> addFill(fill, real, done));
      deeds.add(done);
      int answer = answer(real, done);
      inputs.set(turn + 1, answer);
    }
    boolean doesSomething =
        pattern.method.getReturnType() != void.class
            || ways.contains(Way.THROW)
            || deeds.stream().anyMatch(done -> !done.isEmpty());
    if (doesSomething) {
      int[] steps = inputs.stream().mapToInt(Integer::intValue).toArray();
      assembly.add(new StubAnswer(pattern, ways, deeds), steps);
    }
  }

  private int answer(Interaction real, List<Deed> done) {
    Callback callback = real.callback;
    CallbackUse use = callback == null ? null : CallbackUse.of(pattern.method, callback.argument);
    if (callback != null && use != null) {
      addCallbacks(callback, use, done);
      // An exception is taken for the callback's own, where the answer would have been.
      if (use.way != Way.RETURN || pattern.method.getReturnType() == void.class) {
        ways.add(use.way);
        return assembly.literal(null);
      }
    }
    Object value = real.outcome.value;
    int echoed = value instanceof Node ? real.call.arguments.indexOf(value) : -1;
    if (real.outcome.thrown != null) {
      ways.add(Way.THROW);
      return exception(real.outcome.thrown, real.outcome.message);
    } else if (echoed >= 0 && pattern.arguments.get(echoed) == CallPattern.ANY) {
      ways.add(Way.ECHO);
      return assembly.literal(echoed);
    }
    ways.add(Way.RETURN);
    return value == null
        ? assembly.literal(null)
        : assembly.value(value, pattern.method.getReturnType());
  }

  /** A field with no setter is filled in only by a test that names private fields anyway. */
  private void addFill(Fill fill, Interaction real, List<Deed> done) {
    Node argument = (Node) Objects.requireNonNull(real.call.arguments.get(fill.argument));
    Class<?> type = assembly.load(argument.type);
    Field field = Objects.requireNonNull(Fields.find(type, fill.field));
    Invoke getter = Guesser.collectionGetter(type, field, assembly.access);
    if (getter != null) {
      Op add = Invoke.of(Collection.class, "add", Object.class);
      for (List<@Nullable Object> element : Guesser.elementsOf(fill.value)) {
        int value = input(assembly.value(element.get(0), Object.class));
        done.add(new Deed(fill.argument, assembly.access.nearest(type), getter, add, value));
      }
      return;
    }
    Op write = assembly.tactic.restores ? FieldOp.write(field) : null;
    for (Method method : type.getMethods()) {
      if (method.getName().equalsIgnoreCase("set" + field.getName())
          && method.getParameterCount() == 1
          && assembly.fits(fill.value, method.getParameterTypes()[0])) {
        write = Invoke.find(method, type, assembly.access);
      }
    }
    if (write != null) {
      int value = input(assembly.value(fill.value, field.getType()));
      done.add(new Deed(fill.argument, assembly.access.nearest(type), null, write, value));
    }
  }

  private void addCallbacks(Callback callback, CallbackUse use, List<Deed> done) {
    Class<?>[] parameters = use.method.getParameterTypes();
    for (int run = 0; run < callback.times; run++) {
      int[] given = new int[parameters.length];
      for (int i = 0; i < given.length; i++) {
        Class<?> type = parameters[i];
        Optional<Node> stub =
            callback.handed.stream().filter(node -> assembly.fits(node, type)).findFirst();
        Object value = stub.isPresent() ? stub.get() : CallbackUse.plainArgument(type, run);
        given[i] = input(assembly.value(value, type));
      }
      Class<?> type = pattern.parameterType(callback.argument);
      done.add(new Deed(callback.argument, type, null, Invoke.of(use.method), given));
    }
  }

  private int input(int step) {
    inputs.add(step);
    return inputs.size() - 1;
  }

  private int exception(String className, @Nullable String message) {
    try {
      Invoke constructor =
          Calls.exceptionConstructor(assembly.access.nearest(assembly.load(className)));
      int[] arguments = new int[constructor.inputCount()];
      Arrays.setAll(arguments, i -> assembly.literal(i == 0 ? message : null));
      return assembly.add(constructor, arguments);
    } catch (NoSuchMethodException e) {
      throw new Assembly.DeadEnd(e.toString());
    }
  }
}
