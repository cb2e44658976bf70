package dev.holdfast.worker.carve;

import dev.holdfast.agent.recording.Callback;
import dev.holdfast.agent.recording.Fill;
import dev.holdfast.agent.recording.Interaction;
import dev.holdfast.runtime.Restore;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.worker.scenario.CallbackUse;
import dev.holdfast.worker.scenario.Calls;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.StubAnswer.Way;
import dev.holdfast.worker.scenario.StubCall;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.InternalErrors;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rebuilds a capture's objects, with stubs that do again what its collaborators did. */
final class RecordedStubs {
  /**
   * A callback that saw more rows than this is shown only the first few, to keep its test short.
   */
  private static final int MOST_ROWS = 4;

  private static final int FEW_ROWS = 2;
  private static final int MAX_CANDIDATE_COUNT = 50;

  final Rebuilder rebuilder;
  private final List<Interaction> interactions;
  private final ClassLoader loader;
  private final Set<Object> passedArguments = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The recorded calls that the replay made, and whether each had the recorded arguments. */
  private final Map<Interaction, Boolean> repeatedCalls = new HashMap<>();

  private boolean hasOmittedRows;

  RecordedStubs(List<Interaction> interactions, ClassLoader loader) {
    this.interactions = interactions;
    this.loader = loader;
    rebuilder = new Rebuilder(loader, this::stubFor);
  }

  private Object stubFor(Node node) {
    List<Interaction> unanswered =
        interactions.stream()
            .filter(each -> each.collaborator == node)
            .collect(Collectors.toList());
    Class<?> recordedType = load(node.type);
    if (unanswered.isEmpty()
        && !canMock(recordedType)
        && !Modifier.isAbstract(recordedType.getModifiers())) {
      return Restore.object(recordedType);
    }
    Object stub = createStub(recordedType, unanswered);
    Stubs.teach(
        stub,
        new Stubs.Reply() {
          @Override
          public boolean matches(StubCall call) {
            return unanswered.stream().anyMatch(real -> isSameMethod(real, call));
          }

          @Override
          public @Nullable Object give(StubCall call) throws Throwable {
            Interaction real = takeRecordedCall(unanswered, call);
            return answer(real, call);
          }
        });
    return stub;
  }

  /**
   * Mocks a final or inaccessible class as the type by which the code calls it. The stub also has
   * every other interface to which the code may cast it.
   */
  private Object createStub(Class<?> recordedType, List<Interaction> calls) {
    Set<Class<?>> types = new LinkedHashSet<>();
    types.add(recordedType);
    calls.forEach(each -> types.add(load(each.call.owner)));
    types.addAll(Types.supertypes(recordedType));
    Optional<Class<?>> unmockableOwner =
        calls.stream()
            .<Class<?>>map(each -> load(each.call.owner))
            .filter(owner -> owner != Object.class && !canMock(owner))
            .findFirst();
    types.removeIf(type -> !canMock(type));
    if (types.isEmpty() || unmockableOwner.isPresent()) {
      throw new Rebuilder.Impossible(
          recordedType.getName() + " is final or not public, so it cannot be mocked; include it");
    }
    Class<?> mainType =
        types.stream()
            .filter(
                type -> !type.isInterface() && (type == recordedType || isOwnerOfAny(type, calls)))
            .findFirst()
            .orElse(types.iterator().next());
    types.removeIf(
        type ->
            !type.isInterface()
                || type.isAssignableFrom(mainType)
                || !(Modifier.isPublic(type.getModifiers()) || isOwnerOfAny(type, calls)));
    return Stubs.create(mainType, types, call -> {});
  }

  /** Prefers a call with the same arguments, since a hash table may order the calls otherwise. */
  private Interaction takeRecordedCall(List<Interaction> unanswered, StubCall call) {
    List<Interaction> candidates =
        unanswered.stream().filter(each -> isSameMethod(each, call)).collect(Collectors.toList());
    Optional<Interaction> sameCall =
        candidates.stream()
            .limit(MAX_CANDIDATE_COUNT)
            .filter(each -> hasSameArguments(each, call))
            .findFirst();
    Interaction real = sameCall.orElse(candidates.get(0));
    unanswered.remove(real);
    repeatedCalls.put(real, sameCall.isPresent() || candidates.size() > MAX_CANDIDATE_COUNT);
    return real;
  }

  private boolean hasSameArguments(Interaction real, StubCall call) {

    return IntStream.range(0, call.rawArguments.length)
        .allMatch(
            i ->
                ResultComparison.matchesArgument(
                    real.call.arguments.get(i),
                    call.rawArguments[i],
                    this::isInputOrOpaque,
                    this::wasPassedToStub));
  }

  /**
   * A recorded argument shows an input in its state before the call. An opaque one is null here.
   */
  private boolean isInputOrOpaque(Node node) {
    return node.kind == Node.Kind.OPAQUE || rebuilder.builtFor(node) != null;
  }

  /** Whether the replay made each recorded call, and if required, with the same arguments. */
  boolean hasRepeatedAllCalls(boolean requiresSameArguments) {
    // A callback's calls are repeated only approximately.
    return interactions.stream().anyMatch(each -> each.callback != null)
        || interactions.stream()
            .allMatch(
                each ->
                    (requiresSameArguments
                            ? repeatedCalls.getOrDefault(each, false)
                            : repeatedCalls.containsKey(each))
                        || !isAnsweredByStub(each));
  }

  private boolean isAnsweredByStub(Interaction real) {
    try {
      Executable method = Calls.find(real.call, loader);
      return !Modifier.isFinal(method.getModifiers())
          && !method.getName().matches("equals|hashCode|toString");
    } catch (ReflectiveOperationException | LinkageError e) {
      return false;
    }
  }

  private static boolean isOwnerOfAny(Class<?> type, List<Interaction> calls) {
    return calls.stream().anyMatch(each -> each.call.owner.equals(type.getName()));
  }

  private static boolean canMock(Class<?> type) {
    return Stubs.canStub(type) && (!Types.isJdk(type) || Access.PUBLIC.canName(type));
  }

  /** Whether a collaborator was given this object, and so may have changed it in the real run. */
  boolean wasPassedToStub(Object live) {
    return passedArguments.contains(live);
  }

  /** Whether a callback was shown fewer rows than in the real run. */
  boolean hasOmittedRows() {
    return hasOmittedRows;
  }

  private Class<?> load(String name) {
    try {
      return Types.load(name, loader);
    } catch (ClassNotFoundException e) {
      NoClassDefFoundError error = new NoClassDefFoundError(name);
      InternalErrors.record(error);
      throw error;
    }
  }

  private static boolean isSameMethod(Interaction real, StubCall call) {
    return real.call.name.equals(call.method.getName())
        && real.call.parameterTypes.size() == call.method.getParameterCount();
  }

  private @Nullable Object answer(Interaction real, StubCall call) throws Throwable {
    call.arguments.stream().filter(Objects::nonNull).forEach(passedArguments::add);
    real.fills.forEach(fill -> fill(fill, call));
    Object value = real.outcome.value;
    Callback callback = real.callback;
    CallbackUse use = callback == null ? null : CallbackUse.of(call.method, callback.argument);
    if (callback != null && use != null) {
      List<@Nullable Object> results = callBack(callback, use, timesOf(callback, use, value), call);
      if (real.outcome.thrown == null && use.way != Way.RETURN) {
        return use.way == Way.ALL_RESULTS ? results : results.get(0);
      }
    }
    if (real.outcome.thrown != null) {
      throw createException(load(real.outcome.thrown), real.outcome.message);
    }
    int echoed = value instanceof Node ? real.call.arguments.indexOf(value) : -1;
    return echoed >= 0 ? call.arguments.get(echoed) : rebuilder.build(value);
  }

  private static Throwable createException(Class<?> type, @Nullable String message) {
    try {
      Invoke constructor = Calls.exceptionConstructor(type);
      @Nullable Object[] arguments = {message};
      return (Throwable)
          Objects.requireNonNull(
              constructor.call(Arrays.copyOf(arguments, constructor.inputCount())));
    } catch (Throwable noUsableConstructor) {
      // The program must get the recorded type, and never the error of constructing it.
      return (Throwable) Restore.object(type);
    }
  }

  private void fill(Fill fill, StubCall call) {
    Object argument = call.arguments.get(fill.argument);
    Field field = argument == null ? null : Fields.find(argument.getClass(), fill.field);
    if (argument != null && field != null) {
      Object value = rebuilder.build(fill.value);
      if (value instanceof List) {
        value = ((List<?>) value).stream().map(RecordedStubs::plain).collect(Collectors.toList());
      }
      Trace.listener().filling(fill.argument, argument, field, value);
      try {
        Fields.set(field, argument, value);
      } catch (IllegalArgumentException e) {
        throw new Rebuilder.Impossible("the recorded value does not fit " + field);
      }
    }
  }

  /** A test cannot be expected to build a library's own kind of map, as a row of keys is. */
  private static @Nullable Object plain(@Nullable Object element) {
    return element instanceof Map ? new LinkedHashMap<>((Map<?, ?>) element) : element;
  }

  private int timesOf(Callback callback, CallbackUse use, @Nullable Object answer) {
    if (use.way == Way.LAST_RESULT) {
      return 1;
    }
    Object rows = use.way == Way.ALL_RESULTS ? rebuilder.build(answer) : null;
    int times = rows instanceof List ? ((List<?>) rows).size() : callback.times;
    boolean omitsRows = rows != null && times > MOST_ROWS;
    hasOmittedRows |= omitsRows;
    return omitsRows ? FEW_ROWS : times;
  }

  private List<@Nullable Object> callBack(
      Callback callback, CallbackUse use, int times, StubCall call) throws Throwable {
    List<Object> handed = new ArrayList<>();
    callback.handed.forEach(node -> handed.add(Objects.requireNonNull(rebuilder.build(node))));
    Class<?>[] parameters = use.method.getParameterTypes();
    List<@Nullable Object> results = new ArrayList<>();
    for (int run = 0; run < times; run++) {
      @Nullable Object[] inputs = new Object[parameters.length + 1];
      inputs[0] = call.arguments.get(callback.argument);
      for (int i = 0; i < parameters.length; i++) {
        Optional<Object> stub = handed.stream().filter(parameters[i]::isInstance).findFirst();
        inputs[i + 1] =
            stub.isPresent() ? stub.get() : CallbackUse.plainArgument(parameters[i], run);
      }
      Trace.listener().callingBack(callback.argument, handed);
      results.add(Invoke.of(use.method).call(inputs));
    }
    return results;
  }
}
