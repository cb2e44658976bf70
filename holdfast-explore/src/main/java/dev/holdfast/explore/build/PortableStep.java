package dev.holdfast.explore.build;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.worker.scenario.CallPattern;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.NewArray;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.StubAnswer;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.MethodSite;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A step that names its classes and members, so that any build on any JVM can run it. */
public final class PortableStep implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Its kind, then what that kind needs. */
  public final List<String> words;

  public final int[] inputs;

  public PortableStep(List<String> words, int... inputs) {
    this.words = new ArrayList<>(words);
    this.inputs = inputs;
  }

  public static PortableStep readingStatic(String className, String field) {
    return new PortableStep(Arrays.asList("read", className, field));
  }

  public static List<PortableStep> allOf(Scenario scenario) {
    return scenario.steps.stream()
        .map(step -> new PortableStep(wordsFor(step.op), step.inputs))
        .collect(Collectors.toList());
  }

  /** Whether it calls or reads a member that the rules include. */
  public boolean usesIncluded(Rules rules) {
    return words.get(0).matches("call|read")
        && !words.get(1).startsWith("java.")
        && rules.includesMethod(words.get(1), words.get(2));
  }

  /** {@link Binder} reads them. */
  static List<String> wordsFor(Op op) {
    List<String> words = new ArrayList<>();
    if (op instanceof Literal) {
      words.add("value");
      addValue(((Literal) op).value, words);
    } else if (op instanceof Invoke) {
      words.add("call");
      addMember(((Invoke) op).owner, ((Invoke) op).target, words);
    } else if (op instanceof FieldOp) {
      Field field = ((FieldOp) op).field;
      Collections.addAll(
          words,
          ((FieldOp) op).writes ? "write" : "read",
          field.getDeclaringClass().getName(),
          field.getName());
    } else if (op instanceof NewArray) {
      Collections.addAll(words, "array", ((NewArray) op).component.getName());
    } else if (op instanceof NewStub) {
      Collections.addAll(words, "stub", ((NewStub) op).stubbed.getName());
    } else if (op instanceof StubAnswer) {
      addAnswer((StubAnswer) op, words);
    } else if (op instanceof Lambda) {
      Collections.addAll(words, "lambda", Types.erase(op.type()).getName());
    } else if (op instanceof Container) {
      Collections.addAll(words, "container", ((Container) op).form.name());
    } else if (op instanceof Told) {
      Answer answer = ((Told) op).answer;
      Collections.addAll(words, "told", answer.kind.name(), answer.key);
      addValue(answer.value, words);
    } else {
      // No build can bind it, so its Scenario is not compared.
      words.add(op.getClass().getSimpleName());
    }
    return words;
  }

  private static void addAnswer(StubAnswer answer, List<String> words) {
    words.add("answer");
    addMember(answer.pattern.method.getDeclaringClass(), answer.pattern.method, words);
    words.add(String.valueOf(answer.pattern.arguments.size()));
    answer.pattern.arguments.forEach(argument -> addValue(argument, words));
    answer.ways.forEach(way -> words.add(way.name()));
  }

  private static void addMember(Class<?> owner, Executable member, List<String> words) {
    Collections.addAll(
        words,
        owner.getName(),
        MethodSite.nameOf(member),
        String.valueOf(member.getParameterCount()));
    Arrays.stream(member.getParameterTypes()).map(Class::getName).forEach(words::add);
  }

  private static void addValue(@Nullable Object value, List<String> words) {
    if (value == null || value == CallPattern.ANY) {
      words.add(value == null ? "null" : "*");
    } else if (value instanceof Enum) {
      Collections.addAll(
          words, ((Enum<?>) value).getDeclaringClass().getName(), ((Enum<?>) value).name());
    } else if (value.getClass().isArray()) {
      Collections.addAll(words, value.getClass().getName(), String.valueOf(Array.getLength(value)));
      for (int i = 0; i < Array.getLength(value); i++) {
        addValue(Array.get(value, i), words);
      }
    } else {
      Collections.addAll(
          words,
          value.getClass().getName(),
          value instanceof Class ? ((Class<?>) value).getName() : escaped(value.toString()));
    }
  }

  /** A lone surrogate would not survive a file. */
  private static String escaped(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '%' || Character.isSurrogate(c)) {
        escaped.append('%').append(Integer.toHexString(0x10000 | c).substring(1));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  static String unescaped(String text) {
    StringBuilder plain = new StringBuilder(text);
    for (int at = plain.indexOf("%"); at >= 0; at = plain.indexOf("%", at + 1)) {
      plain.replace(
          at, at + 5, String.valueOf((char) Integer.parseInt(plain.substring(at + 1, at + 5), 16)));
    }
    return plain.toString();
  }
}
