package dev.holdfast.explore.build;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.worker.scenario.CallPattern;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.NewArray;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.StubAnswer;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes Scenarios from elsewhere into Scenarios of one loaded copy of the program. */
public final class Binder {
  private final ClassLoader loader;
  private final Map<Op, Optional<Op>> counterparts = new java.util.WeakHashMap<>();

  public Binder(ClassLoader loader) {
    this.loader = loader;
  }

  /** Null if this copy lacks something that it names. */
  public @Nullable Scenario bind(List<PortableStep> portable) {
    List<Step> steps = new ArrayList<>();
    for (PortableStep step : portable) {
      Op op = opFor(step.words);
      if (op == null) {
        return null;
      }
      steps.add(new Step(op, step.inputs));
    }
    return new Scenario(steps);
  }

  /** The same for a Scenario of another copy in this JVM, but faster. */
  public @Nullable Scenario bind(Scenario foreign) {
    List<Step> steps = new ArrayList<>();
    for (Step step : foreign.steps) {
      Op op =
          step.op instanceof Literal && Literals.isPlain(((Literal) step.op).value)
              ? step.op
              : counterparts
                  .computeIfAbsent(
                      step.op, other -> Optional.ofNullable(opFor(PortableStep.wordsFor(other))))
                  .orElse(null);
      if (op == null) {
        return null;
      }
      steps.add(new Step(op, step.inputs));
    }
    return new Scenario(steps);
  }

  private @Nullable Op opFor(List<String> words) {
    try {
      return read(words.iterator());
    } catch (ReflectiveOperationException | LinkageError | RuntimeException absent) {
      return null;
    }
  }

  private @Nullable Op read(Iterator<String> words) throws ReflectiveOperationException {
    switch (words.next()) {
      case "value":
        Object value = value(words);
        return value == null ? Literal.NULL : new Literal(value);
      case "call":
        Class<?> owner = type(words);
        return Invoke.find(
            member(owner, words), owner, Access.forTestsOf(owner, Collections.emptySet()));
      case "read":
        return FieldOp.read(type(words).getDeclaredField(words.next()));
      case "write":
        return FieldOp.write(type(words).getDeclaredField(words.next()));
      case "array":
        return new NewArray(type(words));
      case "stub":
        return new NewStub(type(words));
      case "answer":
        return answer(words);
      case "lambda":
        Class<?> face = type(words);
        Method method = Lambda.methodOf(face);
        return method == null ? null : new Lambda(face, method);
      case "container":
        Container.Form form = Container.Form.valueOf(words.next());
        return new Container(form, form.made);
      case "told":
        return new Told(new Answer(Answer.Kind.valueOf(words.next()), words.next(), value(words)));
      default:
        return null;
    }
  }

  private Op answer(Iterator<String> words) throws ReflectiveOperationException {
    Class<?> owner = type(words);
    Method method = (Method) member(owner, words);
    List<@Nullable Object> arguments = new ArrayList<>();
    for (int left = Integer.parseInt(words.next()); left > 0; left--) {
      arguments.add(value(words));
    }
    List<StubAnswer.Way> ways = new ArrayList<>();
    words.forEachRemaining(way -> ways.add(StubAnswer.Way.valueOf(way)));
    return new StubAnswer(
        new CallPattern(method, arguments, Access.forTestsOf(owner, Collections.emptySet())), ways);
  }

  private Class<?> type(Iterator<String> words) throws ClassNotFoundException {
    return Types.load(words.next(), loader);
  }

  /** A method may have moved to a supertype, or have another return type. */
  private Executable member(Class<?> owner, Iterator<String> words)
      throws ReflectiveOperationException {
    String name = words.next();
    Class<?>[] parameters = new Class<?>[Integer.parseInt(words.next())];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = type(words);
    }
    if (name.equals("<init>")) {
      return owner.getDeclaredConstructor(parameters);
    }
    return Types.supertypes(owner).stream()
        .map(type -> Members.declared(type, name, parameters))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(() -> new NoSuchMethodException(name));
  }

  private @Nullable Object value(Iterator<String> words) throws ReflectiveOperationException {
    String typeName = words.next();
    if (typeName.equals("null") || typeName.equals("*")) {
      return typeName.equals("*") ? CallPattern.ANY : null;
    }
    Class<?> type = Types.load(typeName, loader);
    String text = PortableStep.unescaped(words.next());
    if (!type.isArray()) {
      return type == Class.class ? Types.load(text, loader) : parse(type, text);
    }
    Object array = Array.newInstance(type.getComponentType(), Integer.parseInt(text));
    for (int i = 0; i < Array.getLength(array); i++) {
      Array.set(array, i, value(words));
    }
    return array;
  }

  private static Object parse(Class<?> type, String text) throws ReflectiveOperationException {
    if (type == String.class) {
      return text;
    } else if (type == Character.class) {
      return text.charAt(0);
    } else if (type == UUID.class) {
      return UUID.fromString(text);
    } else if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(text))
          .findFirst()
          .orElseThrow(() -> new NoSuchFieldException(text));
    } else if (type.getName().startsWith("java.time.")) {
      return type.getMethod("parse", CharSequence.class).invoke(null, text);
    }
    return type.getName().startsWith("java.math.")
        ? type.getConstructor(String.class).newInstance(text)
        : type.getMethod("valueOf", String.class).invoke(null, text);
  }
}
