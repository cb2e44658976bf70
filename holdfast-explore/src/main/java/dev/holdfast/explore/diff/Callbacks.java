package dev.holdfast.explore.diff;

import dev.holdfast.explore.build.Lambda;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ProgramLoader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Calls the lambdas that the program returned or passed to a collaborator, after all else is read.
 */
final class Callbacks {
  private static final int MAX_CALLBACKS = 6;
  private static final int MAX_STEP_VALUES = 8;
  private static final List<Object> SAMPLE_VALUES =
      Arrays.asList(0, 1, -1, 100, 0L, 1L, 100L, 0.0, 1.5, "", "a", " B ", true, false);

  /** A lambda, and where its results are recorded. */
  private static final class Callback {
    final Object lambda;
    final Method method;
    final String pathPrefix;
    final Content content;

    Callback(Object lambda, Method method, String pathPrefix, Content content) {
      this.lambda = lambda;
      this.method = method;
      this.pathPrefix = pathPrefix;
      this.content = content;
    }
  }

  private final List<Callback> pending = new ArrayList<>();
  private final Copy copy;
  private final ContentReader reader;

  Callbacks(Copy copy, ContentReader reader) {
    this.copy = copy;
    this.reader = reader;
  }

  /** The method of a lambda, or of an anonymous class that could be one; else null. */
  static @Nullable Method findFunctionalMethod(Class<?> type) {
    boolean isLambda =
        type.isSynthetic() || (ProgramLoader.loaded(type) && type.isAnonymousClass());
    Class<?>[] interfaces = isLambda ? type.getInterfaces() : new Class<?>[0];
    return interfaces.length == 0 || !Modifier.isPublic(interfaces[0].getModifiers())
        ? null
        : Lambda.methodOf(interfaces[0]);
  }

  /** Returns false if {@code value} is no lambda. */
  boolean register(Object value, String pathPrefix, Content content) {
    Method method = findFunctionalMethod(value.getClass());
    if (method != null
        && pending.size() < MAX_CALLBACKS
        && !copy.unsafeLambdas.contains(value.getClass())) {
      pending.add(new Callback(value, method, pathPrefix, content));
    }
    return method != null;
  }

  /** Returns false if one of them broke a limit. */
  boolean invokeParameterless() {
    return new ArrayList<>(pending)
        .stream()
            .filter(callback -> callback.method.getParameterCount() == 0)
            .allMatch(callback -> invoke(callback, "", new Object[0]));
  }

  /** Passes sample values and the values of the run's own steps. */
  void invokeWithSamples(Run run) {
    for (Callback callback : new ArrayList<>(pending)) {
      Class<?>[] types = callback.method.getParameterTypes();
      Map<String, Object> samples =
          types.length == 0 ? Collections.emptyMap() : collectSamples(run);
      List<String> names = new ArrayList<>(samples.keySet());
      for (int first = 0; first + types.length <= names.size() && types.length > 0; first++) {
        List<String> chosen = names.subList(first, first + types.length);
        Object[] arguments = chosen.stream().map(samples::get).toArray();
        if (IntStream.range(0, types.length)
                .allMatch(i -> Types.box(types[i]).isInstance(arguments[i]))
            && !invoke(callback, String.join(", ", chosen), arguments)) {
          return;
        }
      }
    }
  }

  private Map<String, Object> collectSamples(Run run) {
    Map<String, Object> samples = new LinkedHashMap<>();
    SAMPLE_VALUES.forEach(value -> samples.put(copy.describeValue(value, nested -> {}), value));
    for (int step = 0;
        step < run.completed() && samples.size() < SAMPLE_VALUES.size() + MAX_STEP_VALUES;
        step++) {
      Object value = run.value(step);
      if (value != null) {
        samples.put(
            Literals.isPlain(value)
                ? copy.describeValue(value, nested -> {})
                : "<step " + step + ">",
            value);
      }
    }
    return samples;
  }

  private boolean invoke(Callback callback, String argumentText, Object[] arguments) {
    String path = callback.pathPrefix + callback.method.getName() + "(" + argumentText + ")";
    Map<String, String> texts = new LinkedHashMap<>();
    CallLog calls = copy.startCallLog();
    try {
      Content result = reader.readArgument(callback.method.invoke(callback.lambda, arguments));
      texts.put(path, result.text);
      result.textsByPath.forEach((member, text) -> texts.put(path + '.' + member, text));
    } catch (InvocationTargetException e) {
      if (!(e.getTargetException() instanceof ClassCastException)) {
        texts.put(path, copy.describeThrown(e.getTargetException()));
      }
    } catch (IllegalAccessException notExported) {
      return true;
    }
    if (copy.hasBrokenLimit() || reader.hasBrokenLimit()) {
      copy.unsafeLambdas.add(callback.lambda.getClass());
      return false;
    }
    if (!texts.isEmpty()) {
      calls.addCommandsTo(texts, path + " calls");
    }
    callback.content.textsByPath.putAll(texts);
    return true;
  }
}
