package dev.holdfast.worker.plan;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.worker.scenario.Calls;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Executable;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a JDK object by the public calls that its snapshot lists. */
final class Remaking {
  private static final int LONGEST_OF = 10;

  private final Assembly assembly;

  Remaking(Assembly assembly) {
    this.assembly = assembly;
  }

  /** A clock that told the call one time can stand still, which spares its test a Tape. */
  private int stoppedClock(Node node, Instant time) {
    Op fixed = Invoke.of(Clock.class, "fixed", Instant.class, ZoneId.class);
    return assembly.add(
        fixed,
        assembly.literal(time),
        assembly.value(node.calls.get(0).arguments.get(0), ZoneId.class));
  }

  int made(Node node, Class<?> declared) throws ReflectiveOperationException {
    Instant time =
        node.type.equals("java.time.Clock$SystemClock") ? assembly.call.script.onlyTime() : null;
    if (time != null) {
      return stoppedClock(node, time);
    }
    if (isBulky(node) && Graphs.isPlainData(node)) {
      Class<?> type = Types.load(node.type, assembly.loader);
      return assembly.stored(
          node, assembly.access.canName(type) || declared == Object.class ? type : declared);
    }
    int object = repeat(node.calls.get(0), -1);
    assembly.remember(node, object);
    fill(node, object);
    return object;
  }

  /** A list is stored whole, since an array from a file would not have its elements' type. */
  private static boolean isBulky(Node made) {
    return made.calls.size() > Assembly.LONGEST_ARRAY / 4
        || (made.type.matches("java\\.util\\..*")
            && Guesser.elementsOf(made).size() > Assembly.LONGEST_ARRAY);
  }

  private int repeat(Call recorded, int object) throws ReflectiveOperationException {
    if (recorded.isOnFirstArgument()) {
      return repeat(
          recorded.withoutReceiver(),
          assembly.value(recorded.arguments.get(0), assembly.load(recorded.owner)));
    }
    Call each = withoutVarargs(recorded);
    Executable target = Calls.find(each, assembly.loader);
    Invoke invoke = Invoke.find(target, Types.load(each.owner, assembly.loader), assembly.access);
    if (invoke == null) {
      throw new Assembly.DeadEnd("a test cannot call " + target);
    }
    int first = invoke.hasReceiver() ? 1 : 0;
    int[] inputs = new int[invoke.inputCount()];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] =
          i < first
              ? object
              : assembly.value(
                  each.arguments.get(i - first), target.getParameterTypes()[i - first]);
    }
    return assembly.add(invoke, inputs);
  }

  /** Given an array of Object, {@code List.of} would make a list of Object. */
  private static Call withoutVarargs(Call call) {
    Object only = call.arguments.size() == 1 ? call.arguments.get(0) : null;
    if (call.owner.matches("java\\.util\\.(List|Set)")
        && call.name.equals("of")
        && only instanceof Node
        && ((Node) only).kind == Node.Kind.ARRAY) {
      List<@Nullable Object> elements = Arrays.asList((Object[]) ((Node) only).elements());
      if (elements.size() <= LONGEST_OF) {
        return new Call(
            call.owner,
            call.name,
            Collections.nCopies(elements.size(), "java.lang.Object"),
            elements);
      }
    }
    return call;
  }

  /** Makes the calls that follow the one which creates it. */
  void fill(Node node, int object) throws ReflectiveOperationException {
    for (int i = 1; i < node.calls.size(); i++) {
      repeat(node.calls.get(i), object);
    }
  }
}
