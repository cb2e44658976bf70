package dev.holdfast.worker.trace;

import dev.holdfast.agent.edge.ArgumentFields;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A call in progress on a collaborator whose class the program generated. */
final class ProxyCall {
  private final Object proxy;
  private final @Nullable Object[] arguments;
  private final Map<Integer, ArgumentFields> fieldsByIndex = new TreeMap<>();

  /** Reports the start of the call to the trace's listener. */
  ProxyCall(Object proxy, Method method, Object @Nullable [] arguments) {
    this.proxy = proxy;
    this.arguments = arguments == null ? new Object[0] : arguments;
    for (int i = 0; i < this.arguments.length; i++) {
      Object argument = this.arguments[i];
      if (argument != null && ProgramLoader.loaded(argument.getClass())) {
        fieldsByIndex.put(i, new ArgumentFields(argument));
      }
    }
    Trace.listener().asking(proxy, method, this.arguments);
  }

  /** The collaborator's own handling of the call. */
  interface Body {
    @Nullable Object call() throws Throwable;
  }

  /** Runs {@code body} and reports its outcome. */
  @Nullable Object run(Body body) throws Throwable {
    Object result;
    try {
      result = body.call();
    } catch (Throwable e) {
      reportOutcome(null, e);
      throw e;
    }
    reportOutcome(result, null);
    return result;
  }

  void reportOutcome(@Nullable Object result, @Nullable Throwable thrown) {
    fieldsByIndex.forEach(
        (index, fields) ->
            fields
                .findFilled()
                .forEach(
                    (field, value) ->
                        Trace.listener()
                            .filling(
                                index, Objects.requireNonNull(arguments[index]), field, value)));
    Trace.listener().answered(proxy, result, thrown);
  }
}
