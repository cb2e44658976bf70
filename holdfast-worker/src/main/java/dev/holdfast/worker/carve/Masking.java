package dev.holdfast.worker.carve;

import dev.holdfast.agent.recording.Interaction;
import dev.holdfast.agent.recording.Outcome;
import dev.holdfast.runtime.secrets.Secrets;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Nodes;
import dev.holdfast.runtime.tape.Places;
import dev.holdfast.worker.effects.Relocation;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.trace.ClassPath;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the secrets and this machine's paths in carved calls: a replayed {@code main} reads the
 * user's real files.
 */
public final class Masking {
  private static final int BULKY = 200;

  private final IdentityHashMap<@Nullable Object, @Nullable Object> bulk = new IdentityHashMap<>();
  private final BiFunction<@Nullable String, @Nullable Object, @Nullable Object> treatment;
  private final ParameterNames parameterNames;
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private Masking(
      ParameterNames parameterNames,
      BiFunction<@Nullable String, @Nullable Object, @Nullable Object> treatment) {
    this.parameterNames = parameterNames;
    this.treatment = treatment;
  }

  public static void apply(Iterable<CarvedCall> calls, Secrets secrets, ClassPath classPath) {
    ParameterNames parameterNames =
        new ParameterNames(classPath, name -> secrets.isSensitiveName(name, true));
    Masking learning =
        new Masking(
            parameterNames,
            (name, value) -> {
              secrets.learn(name, value);
              return value;
            });
    calls.forEach(learning::treat);
    Masking masking = new Masking(parameterNames, secrets::mask);
    for (CarvedCall call : calls) {
      masking.seen.clear();
      long before = secrets.replacements();
      masking.treat(call);
      call.masked |= secrets.replacements() > before;
    }
  }

  /** Moves the paths in the working, home and temporary folders to their stand-ins. */
  public static void relocate(Iterable<CarvedCall> calls) {
    Moves moves = new Moves();
    Masking moving =
        new Masking(
            new ParameterNames(ClassPath.empty(), name -> false),
            (name, value) -> Nodes.withTexts(value, moves));
    for (CarvedCall call : calls) {
      moves.places = Relocation.placesOf(call.script);
      int before = moves.count;
      moving.treat(call);
      call.masked |=
          moves.count > before
              || (call.outcome.value instanceof String
                  && !moves.apply((String) call.outcome.value).equals(call.outcome.value));
    }
  }

  /** Every later call's script holds the files that the run has read, so each is treated once. */
  private @Nullable Object treatedOnce(@Nullable String name, @Nullable Object part) {
    Object content = part instanceof Node ? ((Node) part).elements() : part;
    return Literals.sizeOf(content) < BULKY
        ? treatment.apply(name, part)
        : bulk.computeIfAbsent(content, each -> treatment.apply(name, part));
  }

  private void treat(CarvedCall call) {
    for (int i = 0; i < call.inputs.size(); i++) {
      for (String name : parameterNames.findNames(call.pick.method, i, call.inputs.size())) {
        call.inputs.set(i, treatment.apply(name, call.inputs.get(i)));
      }
    }
    call.statics.replaceAll(
        (key, value) -> treatment.apply(key.substring(key.indexOf('#') + 1), value));
    call.unusedFields.values().forEach(fields -> fields.replaceAll(treatment));
    call.interactions.replaceAll(this::treated);
    call.script = call.script.treated(this::treatedOnce);
    call.origins.values().forEach(this::treatHistory);
  }

  private Interaction treated(Interaction real) {
    real.call.arguments.replaceAll(argument -> treatment.apply(null, argument));
    Object first = real.call.arguments.isEmpty() ? null : real.call.arguments.get(0);
    String name = first instanceof String ? (String) first : real.call.name;
    Outcome outcome =
        real.outcome.thrown == null
            ? Outcome.returned(treatment.apply(name, real.outcome.value))
            : Outcome.threw(
                real.outcome.thrown, (String) treatment.apply(null, real.outcome.message));
    real.fills.replaceAll(fill -> fill.withValue(treatment.apply(fill.field, fill.value)));
    return real.withOutcome(outcome);
  }

  private void treatHistory(Origin origin) {
    if (origin instanceof Origin.Copy && seen.add(origin)) {
      Origin.Copy copy = (Origin.Copy) origin;
      copy.value = treatment.apply(null, copy.value);
      copy.parts.values().forEach(this::treatHistory);
    } else if (origin instanceof Origin.ByCall && seen.add(((Origin.ByCall) origin).event)) {
      Origin.Event event = ((Origin.ByCall) origin).event;
      for (int i = 0; i < event.inputs.length; i++) {
        for (String name : parameterNames.findNames(event.method, i, event.inputs.length)) {
          if (!(event.inputs[i] instanceof Origin)) {
            event.inputs[i] = treatment.apply(name, event.inputs[i]);
          } else if (event.inputs[i] instanceof Origin.Copy && parameterNames.isSensitive(name)) {
            Origin.Copy argument = (Origin.Copy) event.inputs[i];
            argument.value = treatment.apply(name, argument.value);
          }
        }
        if (event.inputs[i] instanceof Origin) {
          treatHistory((Origin) event.inputs[i]);
        }
      }
    }
  }

  /** Relocates texts, and counts those that it changes. */
  private static final class Moves implements UnaryOperator<String> {
    Places places = Places.none();
    int count;

    @Override
    public String apply(String text) {
      String moved = places.relocateAllIn(text);
      count += moved.equals(text) ? 0 : 1;
      return moved;
    }
  }
}
