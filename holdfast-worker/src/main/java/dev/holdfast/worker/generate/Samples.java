package dev.holdfast.worker.generate;

import dev.holdfast.runtime.state.Node;
import dev.holdfast.worker.carve.CarvedCall;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.trace.MethodSite;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Puts a few real calls of each method into words, for the report. */
final class Samples {
  private static final int MOST_PER_METHOD = 4;
  private static final int MOST_PARTS = 4;
  private static final int LONGEST_TEXT = 80;

  private Samples() {}

  /**
   * @param calls whose inputs are masked already
   * @param mask masks an outcome, given its name
   */
  static void send(
      List<CarvedCall> calls,
      BiFunction<@Nullable String, @Nullable Object, @Nullable Object> mask,
      Consumer<Message> controller) {
    Map<MethodSite, Integer> counts = new HashMap<>();
    for (CarvedCall call : calls) {
      MethodSite method = call.pick.method;
      if (counts.merge(method, 1, Integer::sum) <= MOST_PER_METHOD) {
        Message.Sample sample = new Message.Sample(method.toString(), outcome(call, mask));
        int first = call.inputs.size() - Type.getArgumentTypes(method.descriptor).length;
        for (Object argument : call.inputs.subList(Math.max(0, first), call.inputs.size())) {
          sample.arguments.add(describe(argument, 2));
          sample.types.add(typeOf(argument));
        }
        controller.accept(sample);
      }
    }
  }

  private static String outcome(
      CarvedCall call, BiFunction<@Nullable String, @Nullable Object, @Nullable Object> mask) {
    MethodSite method = call.pick.method;
    if (call.outcome.thrown != null) {
      return "throws " + simple(call.outcome.thrown);
    }
    // What was computed from a secret may give it away in a form that masking does not know.
    return call.masked || method.descriptor.endsWith(")V")
        ? "returns"
        : "returns " + describe(mask.apply(method.name, call.outcome.value), 2);
  }

  private static String typeOf(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    return simple(value instanceof Node ? ((Node) value).type : value.getClass().getName());
  }

  private static String describe(@Nullable Object value, int depth) {
    if (value instanceof String) {
      String text = (String) value;
      return text.length() <= LONGEST_TEXT
          ? Literals.quote(text, '"')
          : Literals.quote(text.substring(0, LONGEST_TEXT), '"') + "...";
    } else if (value instanceof Character) {
      return Literals.quote(value.toString(), '\'');
    } else if (!(value instanceof Node)) {
      return String.valueOf(value);
    }
    Node node = (Node) value;
    String type = simple(node.type);
    if (node.kind == Node.Kind.CONSTANT || node.kind == Node.Kind.CLASS) {
      return simple(node.detail()).replace('#', '.');
    } else if (node.kind == Node.Kind.ARRAY) {
      return type.replaceFirst("\\[]", "[" + Array.getLength(node.elements()) + "]");
    } else if (depth > 0 && !node.fields.isEmpty()) {
      return node.fields.entrySet().stream()
          .limit(MOST_PARTS)
          .map(field -> field.getKey() + "=" + describe(field.getValue(), depth - 1))
          .collect(
              Collectors.joining(
                  ", ", type + "{", node.fields.size() > MOST_PARTS ? ", ...}" : "}"));
    } else if (depth > 0 && node.calls.size() == 1 && !node.calls.get(0).arguments.isEmpty()) {
      List<@Nullable Object> parts = node.calls.get(0).arguments;
      return parts.stream()
          .limit(MOST_PARTS)
          .map(part -> describe(part, depth - 1))
          .collect(
              Collectors.joining(", ", type + "(", parts.size() > MOST_PARTS ? ", ...)" : ")"));
    }
    return type;
  }

  private static String simple(String name) {
    String plain =
        name.startsWith("[") ? Type.getType(name.replace('.', '/')).getClassName() : name;
    return plain.substring(plain.lastIndexOf('.') + 1);
  }
}
