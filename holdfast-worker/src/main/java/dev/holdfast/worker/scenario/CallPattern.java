package dev.holdfast.worker.scenario;

import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Arguments;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls of one method on a stub, matched by their arguments. */
public final class CallPattern {
  /** Stands for any object. */
  public static final Object ANY = new Object();

  public final Method method;

  /** Literals, {@link ArgumentMatcher}s and {@link #ANY}, with varargs spread out. */
  public final List<@Nullable Object> arguments = new ArrayList<>();

  /** Whether variables are matched as the same object, and not by {@code equals}. */
  public boolean byIdentity;

  /** Whether {@link #ANY} is rendered as {@code notNull()}; see {@link #couldBeMistakenFor}. */
  public boolean excludesNull;

  private CallPattern(CallPattern original) {
    method = original.method;
    arguments.addAll(original.arguments);
    byIdentity = original.byIdentity;
    excludesNull = original.excludesNull;
  }

  public CallPattern(Method method, List<@Nullable Object> given, Access access) {
    this.method = method;
    for (Object argument : given) {
      arguments.add(Literals.canSpell(argument, access) ? argument : ANY);
    }
  }

  /** A copy with these matchers in place of the arguments at their indices. */
  public CallPattern withMatchers(Map<Integer, ArgumentMatcher> matchers) {
    CallPattern copy = new CallPattern(this);
    matchers.forEach(copy.arguments::set);
    return copy;
  }

  public boolean needsCopies() {
    return arguments.stream()
        .anyMatch(each -> each instanceof ArgumentMatcher && ((ArgumentMatcher) each).needsCopy());
  }

  boolean hasNegation() {
    return arguments.stream()
        .anyMatch(each -> each instanceof ArgumentMatcher && ((ArgumentMatcher) each).isNegation());
  }

  public boolean matches(StubCall call) {
    if (!isSameMethod(call.method) || call.arguments.size() != arguments.size()) {
      return false;
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (!matchesArgument(call, i)) {
        return false;
      }
    }
    return true;
  }

  private boolean matchesArgument(StubCall call, int index) {
    Object expected = arguments.get(index);
    if (expected instanceof ArgumentMatcher) {
      return ((ArgumentMatcher) expected).matches(call.getArgumentAsSent(index));
    }
    Object actual = call.arguments.get(index);
    return expected == ANY ? actual != null : Objects.equals(expected, actual);
  }

  /**
   * Whether Mockito could match the call although this pattern does not: {@code any()} takes null
   * too, and in Mockito 4 a lone one takes any number of varargs.
   */
  public boolean couldBeMistakenFor(StubCall call) {
    if (!isSameMethod(call.method) || matches(call)) {
      return false;
    }
    int count = arguments.size();
    boolean takesTheRest =
        method.isVarArgs()
            && count == method.getParameterCount()
            && arguments.get(count - 1) == ANY;
    return (takesTheRest || call.arguments.size() == count)
        && IntStream.range(0, takesTheRest ? count - 1 : count)
            .allMatch(i -> arguments.get(i) == ANY || matchesArgument(call, i));
  }

  private boolean isSameMethod(Method other) {
    return other.getName().equals(method.getName())
        && Arrays.equals(other.getParameterTypes(), method.getParameterTypes());
  }

  public Class<?> parameterType(int index) {
    Class<?>[] parameters = method.getParameterTypes();
    return method.isVarArgs() && index >= parameters.length - 1
        ? parameters[parameters.length - 1].getComponentType()
        : parameters[index];
  }

  public String spell(Syntax syntax) {
    return spell(Collections.emptyMap(), syntax);
  }

  /** {@code name(arguments)}, with the given variables at their positions. */
  public String spell(Map<Integer, Expr> variables, Syntax syntax) {
    syntax.noteExceptionsOf(method);
    boolean overloaded = !Arguments.rivals(method, method.getDeclaringClass()).isEmpty();
    boolean needsMatchers =
        byIdentity
            || IntStream.range(0, arguments.size())
                .anyMatch(i -> !variables.containsKey(i) && isMatcher(i));
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Object argument = arguments.get(i);
      Class<?> type = syntax.access.nearest(Types.box(parameterType(i)));
      Expr variable = variables.get(i);
      if (variable == null && isMatcher(i)) {
        texts.add(renderMatcher(i, type, overloaded, syntax));
        continue;
      }
      Expr value =
          variable != null
              ? syntax.as(variable, type)
              : argument instanceof ArgumentMatcher
                  ? ((ArgumentMatcher) argument).render(syntax)
                  : Literals.spell(argument, syntax);
      if (argument == null && (overloaded || method.isVarArgs())) {
        value = syntax.cast(value, type);
      }
      String equality = byIdentity && variable != null ? "same" : "eq";
      texts.add(needsMatchers ? matcher(equality) + "(" + value.text + ")" : value.text);
    }
    return method.getName() + "(" + String.join(", ", texts) + ")";
  }

  private boolean isMatcher(int index) {
    Object argument = arguments.get(index);
    return argument == ANY
        || (argument instanceof ArgumentMatcher && !((ArgumentMatcher) argument).isValue());
  }

  private String renderMatcher(int index, Class<?> type, boolean overloaded, Syntax syntax) {
    Object argument = arguments.get(index);
    boolean isPrimitive = parameterType(index).isPrimitive();
    if (argument == ANY && isPrimitive) {
      String primitive = parameterType(index).getName();
      return matcher("any" + Character.toUpperCase(primitive.charAt(0)) + primitive.substring(1))
          + "()";
    } else if (argument == ANY && !excludesNull) {
      syntax.noteIfRaw(overloaded ? type : Object.class);
      return matcher("any") + "(" + (overloaded ? syntax.name(type) + ".class)" : ")");
    }
    // An inferred type would fit every overload, and be taken for the array of varargs.
    boolean needsType =
        overloaded || (method.isVarArgs() && index >= method.getParameterCount() - 1);
    syntax.noteIfRaw(needsType ? type : Object.class);
    if (argument instanceof ArgumentMatcher) {
      ArgumentMatcher matcher = (ArgumentMatcher) argument;
      return (needsType ? matcher.renderAs(type, syntax) : matcher.render(syntax)).text;
    }
    return needsType
        ? Statement.type("org.mockito", "ArgumentMatchers")
            + ".<"
            + syntax.name(type)
            + ">notNull()"
        : matcher("notNull") + "()";
  }

  public static String matcher(String name) {
    return Statement.staticImport("org.mockito.ArgumentMatchers", name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallPattern
        && isSameMethod(((CallPattern) other).method)
        && arguments.equals(((CallPattern) other).arguments);
  }

  @Override
  public int hashCode() {
    return method.getName().hashCode();
  }
}
