package dev.holdfast.worker.scenario;

import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Teaches a stub, the first input, to answer. Further inputs are given in turn; the last stays. */
public final class StubAnswer extends Op {
  /** What the stub does with an input. */
  public enum Way {
    RETURN,
    THROW,
    /** The input is the position of the argument to give back. */
    ECHO,
    /** It gives what its last deed gave, and ignores the input. */
    LAST_RESULT,
    /** It gives a list of what its deeds gave, and ignores the input. */
    ALL_RESULTS
  }

  public final CallPattern pattern;
  public final List<Way> ways;
  private final List<List<Deed>> deeds;

  public StubAnswer(CallPattern pattern, List<Way> ways) {
    this(pattern, ways, Collections.nCopies(ways.size(), Collections.emptyList()));
  }

  /** With what the stub does before each answer. The deeds' inputs come after the answers. */
  public StubAnswer(CallPattern pattern, List<Way> ways, List<List<Deed>> deeds) {
    this.pattern = pattern;
    this.ways = ways;
    this.deeds = deeds;
  }

  /** A step that gives only the answers at {@code turns} of {@code step}, to a narrower pattern. */
  public static Step narrow(Step step, CallPattern pattern, List<Integer> turns) {
    StubAnswer original = (StubAnswer) step.op;
    List<Integer> inputs = new ArrayList<>();
    inputs.add(step.inputs[0]);
    turns.forEach(turn -> inputs.add(step.inputs[turn + 1]));
    IntUnaryOperator addInput =
        input -> {
          inputs.add(step.inputs[input]);
          return inputs.size() - 1;
        };
    List<Way> ways = new ArrayList<>();
    List<List<Deed>> deeds = new ArrayList<>();
    for (int turn : turns) {
      ways.add(original.ways.get(turn));
      deeds.add(
          original.deeds.get(turn).stream()
              .map(deed -> deed.renumber(addInput))
              .collect(Collectors.toList()));
    }
    return new Step(
        new StubAnswer(pattern, ways, deeds),
        inputs.stream().mapToInt(Integer::intValue).toArray());
  }

  @Override
  public Type type() {
    return void.class;
  }

  @Override
  public Type inputType(int index) {
    if (index == 0) {
      return pattern.method.getDeclaringClass();
    }
    if (index > ways.size()) {
      return deeds.stream()
          .flatMap(List::stream)
          .map(deed -> deed.typeOf(index))
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(Object.class);
    }
    Way way = ways.get(index - 1);
    return way == Way.RETURN
        ? pattern.method.getGenericReturnType()
        : way == Way.THROW ? Throwable.class : int.class;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] inputs, Run run) {
    int step = run.completed();
    Stubs.teach(
        Objects.requireNonNull(inputs[0]),
        new Stubs.Reply() {
          private int given;

          @Override
          public boolean matches(StubCall call) {
            return pattern.matches(call);
          }

          @Override
          public @Nullable Object give(StubCall call) throws Throwable {
            given = Math.min(given + 1, ways.size());
            call.answerStep = step;
            call.answerTurn = given - 1;
            Object input = inputs[given];
            List<@Nullable Object> results = new ArrayList<>();
            for (Deed deed : deeds.get(given - 1)) {
              results.add(deed.perform(call, inputs, run));
            }
            switch (ways.get(given - 1)) {
              case THROW:
                throw (Throwable) Objects.requireNonNull(input);
              case ECHO:
                return call.arguments.get((Integer) Objects.requireNonNull(input));
              case LAST_RESULT:
                return results.get(results.size() - 1);
              case ALL_RESULTS:
                return Arrays.asList(results.toArray());
              default:
                return input;
            }
          }
        });
    return null;
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    Expr stub = inputs.get(0);
    Type result = Types.resolve(pattern.method.getGenericReturnType(), stub.type);
    // when(...) reads better, but does not compile for every return type. Before a negation, it
    // would also run the method's earlier stubbing with null.
    boolean typed =
        result != void.class
            && !pattern.hasNegation()
            && !Types.mentions(result, part -> part instanceof WildcardType)
            && (!Types.isOpen(result)
                || !ways.contains(Way.RETURN)
                || isInferredFromLiteral(result));
    StringBuilder answers = new StringBuilder();
    for (int i = 0; i < ways.size(); i++) {
      Expr input = inputs.get(i + 1);
      Way way = ways.get(i);
      boolean isPlain =
          deeds.get(i).isEmpty()
              && (way == Way.RETURN || (way == Way.THROW && !isUndeclared(input.erasure())));
      boolean doesNothing = isPlain && way == Way.RETURN && result == void.class;
      String verb =
          !isPlain ? "Answer" : doesNothing ? "Nothing" : way == Way.RETURN ? "Return" : "Throw";
      String argument =
          doesNothing
              ? ""
              : !isPlain
                  ? "call -> " + lambdaBody(i, inputs, syntax)
                  : typed
                      ? syntax.as(input, way == Way.RETURN ? result : Throwable.class).text
                      : input.text;
      answers.append(typed ? ".then" + verb : i == 0 ? syntax.mockito("do" + verb) : ".do" + verb);
      answers.append('(').append(argument).append(')');
    }
    String call = pattern.spell(syntax);
    return new Expr(
        typed
            ? syntax.mockito("when") + "(" + stub.operand() + "." + call + ")" + answers
            : answers + ".when(" + stub.text + ")." + call,
        void.class);
  }

  /** {@code thenThrow} refuses a checked exception that the method does not declare. */
  private boolean isUndeclared(Class<?> thrown) {
    return Stream.concat(
            Stream.of(RuntimeException.class, Error.class),
            Arrays.stream(pattern.method.getExceptionTypes()))
        .noneMatch(allowed -> allowed.isAssignableFrom(thrown));
  }

  /** As in {@code queryForObject(sql, Integer.class)}. */
  private boolean isInferredFromLiteral(Type result) {
    Type[] parameters = pattern.method.getGenericParameterTypes();
    for (int i = 0; i < parameters.length && i < pattern.arguments.size(); i++) {
      if (pattern.arguments.get(i) instanceof Class
          && parameters[i] instanceof ParameterizedType
          && ((ParameterizedType) parameters[i]).getActualTypeArguments()[0].equals(result)) {
        return true;
      }
    }
    return false;
  }

  private String lambdaBody(int turn, List<Expr> inputs, Syntax syntax) {
    List<String> done = new ArrayList<>();
    deeds.get(turn).forEach(deed -> done.add(deed.spell(inputs, syntax)));
    String input = inputs.get(turn + 1).text;
    Way way = ways.get(turn);
    String answer = way == Way.ECHO ? "call.getArgument(" + input + ")" : input;
    if (way == Way.ALL_RESULTS) {
      return syntax.name(Arrays.class) + ".asList(" + String.join(", ", done) + ")";
    } else if (way == Way.LAST_RESULT) {
      answer = done.remove(done.size() - 1);
    }
    if (done.isEmpty() && way != Way.THROW) {
      return answer;
    }
    done.add((way == Way.THROW ? "throw " : "return ") + answer);
    return "{ " + String.join("; ", done) + "; }";
  }
}
