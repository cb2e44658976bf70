package dev.holdfast.worker.observe;

import dev.holdfast.runtime.content.PropertyReader;
import dev.holdfast.worker.scenario.ArgumentMatcher;
import dev.holdfast.worker.scenario.CallPattern;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.StubCall;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds what to verify. A query has no count, so that a refactoring may reorder or cache it. */
public final class Commands {
  private static final int MAX_CHECK_COUNT = 100;
  private static final int MOST_UNSENT = 2;
  private static final Pattern VERB =
      Pattern.compile(
          "(save|store|persist|merge|update|delete|remove|insert|create|send|post|publish|put|add"
              + "|append|write|set|execute(?!Query)|batchUpdate|charge|submit|notify|emit|offer)"
              + "([A-Z].*)?");

  private final Run run;
  private final Access access;
  private final CallSites sites;

  Commands(Run run, Access access) {
    this.run = run;
    this.access = access;
    sites = new CallSites(run.scenario.act().op);
  }

  /**
   * Checks the count of each different command among the stubs' calls from {@code firstCall} on,
   * and then the content of its objects.
   */
  List<CommandCheck> sent(int firstCall, SentArguments sent) {
    Map<List<Object>, CommandCheck> checks = new LinkedHashMap<>();
    for (int i = firstCall; i < run.stubCalls.size() && checks.size() < MAX_CHECK_COUNT; i++) {
      StubCall call = run.stubCalls.get(i);
      if (run.stepOf(call.stub) >= 0 && isCommand(call)) {
        addCheck(call, Collections.emptyMap(), true, checks);
        addCheck(call, sent.getVerifyingMatchers(i, call), true, checks);
      }
    }
    return new ArrayList<>(checks.values());
  }

  /** Checks the arguments of each query whose answer would not show that they had changed. */
  List<CommandCheck> findQueryChecks(int firstCall, SentArguments sent) {
    Map<List<Object>, CommandCheck> checks = new LinkedHashMap<>();
    for (int i = firstCall; i < run.stubCalls.size() && checks.size() < MAX_CHECK_COUNT; i++) {
      StubCall call = run.stubCalls.get(i);
      if (run.stepOf(call.stub) < 0 || isCommand(call) || !access.canUse(call.method)) {
        continue;
      }
      CallPattern pattern = new CallPattern(call.method, call.arguments, access);
      Map<Integer, ArgumentMatcher> matchers = sent.getVerifyingMatchers(i, call);
      boolean hasLiteral = pattern.arguments.stream().anyMatch(each -> each != CallPattern.ANY);
      if (isShortCircuitable(call, pattern)) {
        CallPattern other =
            pattern.withMatchers(
                Collections.singletonMap(
                    0, ArgumentMatcher.ofOtherThan(Objects.requireNonNull(call.arguments.get(0)))));
        int stub = run.stepOf(call.stub);
        checks.putIfAbsent(
            Arrays.asList(stub, other), new CommandCheck(stub, other, Collections.emptyMap(), 0));
      } else if (!matchers.isEmpty()
          || !heldArguments(call, pattern).isEmpty()
          || (hasLiteral && hasDefaultAnswer(call))) {
        if (sent.hasUnchangedInput(i, call)) {
          // The content of the test's own object omits private fields, so it is matched itself too.
          addCheck(call, Collections.emptyMap(), false, checks);
        }
        addCheck(call, matchers, false, checks);
      }
    }
    return new ArrayList<>(checks.values());
  }

  /** A reordered condition may skip this call, so the test only rules out other arguments. */
  private boolean isShortCircuitable(StubCall call, CallPattern pattern) {
    return Boolean.FALSE.equals(call.answer)
        && !call.method.isVarArgs()
        && call.arguments.size() == 1
        && pattern.arguments.get(0) != null
        && pattern.arguments.get(0) != CallPattern.ANY
        && callsOn(call.stub)
            .filter(other -> other.method.equals(call.method))
            .allMatch(pattern::matches);
  }

  /** Whether a mock would give the same answer to a call that matches no stubbing. */
  private static boolean hasDefaultAnswer(StubCall call) {
    Object answer = PropertyReader.unwrap(call.answer);
    if (call.threw || answer == null || !Types.isJdk(answer.getClass())) {
      return !call.threw && answer == null;
    }
    return !call.wasExpected
        || answer instanceof Stream
        || answer.equals(Types.zero(Types.unbox(answer.getClass())))
        || ((answer instanceof Collection || answer instanceof Map)
            && Objects.requireNonNull(PropertyReader.findElements(answer)).isEmpty());
  }

  private void addCheck(
      StubCall call,
      Map<Integer, ArgumentMatcher> matchers,
      boolean isCounted,
      Map<List<Object>, CommandCheck> checks) {
    int stub = run.stepOf(call.stub);
    CallPattern pattern =
        new CallPattern(call.method, call.arguments, access).withMatchers(matchers);
    Map<Integer, Integer> held = heldArguments(call, pattern);
    checks.computeIfAbsent(
        Arrays.asList(stub, pattern, held),
        key -> {
          boolean hasOpenArgument =
              Collections.frequency(pattern.arguments, CallPattern.ANY) > held.size();
          pattern.excludesNull =
              hasOpenArgument && callsOn(call.stub).anyMatch(pattern::couldBeMistakenFor);
          pattern.byIdentity =
              isCounted && held.keySet().stream().anyMatch(i -> mayHaveAnEqual(call, pattern, i));
          int times =
              isCounted
                  ? new CommandCheck(stub, pattern, held, 0).callsIn(run).size()
                  : CommandCheck.AT_LEAST_ONCE;
          return new CommandCheck(stub, pattern, held, times);
        });
  }

  private boolean isCommand(StubCall call) {
    // What hands out another collaborator, as createQuery does, is only a way to it.
    return isCommand(call.method, call.answer != null && Stubs.typeOf(call.answer) != null);
  }

  private Stream<StubCall> callsOn(Object stub) {
    return run.stubCalls.stream().filter(call -> call.stub == stub);
  }

  /** Mockito would count a call with an equal object too. Asking would run the program's code. */
  private boolean mayHaveAnEqual(StubCall call, CallPattern pattern, int position) {
    Object own = Objects.requireNonNull(call.arguments.get(position));
    return comparesContents(own)
        && callsOn(call.stub)
            .anyMatch(other -> pattern.matches(other) && other.arguments.get(position) != own);
  }

  private static boolean comparesContents(Object value) {
    return value.getClass().isArray()
        || (Stubs.typeOf(value) == null
            && Types.supertypes(value.getClass()).stream()
                .anyMatch(
                    type ->
                        type != Object.class
                            && Members.declared(type, "equals", Object.class) != null));
  }

  private Map<Integer, Integer> heldArguments(StubCall call, CallPattern pattern) {
    Map<Integer, Integer> held = new TreeMap<>();
    for (int i = 0; i < call.arguments.size(); i++) {
      Object argument = call.arguments.get(i);
      int step = argument == null ? -1 : run.stepOf(argument);
      if (pattern.arguments.get(i) == CallPattern.ANY
          && step >= 0
          && step < run.scenario.actIndex()) {
        held.put(i, step);
      }
    }
    return held;
  }

  /** The commands that the tested method could have sent, and this time did not. */
  List<CommandCheck> unsent() {
    Map<Method, CommandCheck> checks = new LinkedHashMap<>();
    for (MethodInsnNode site : sites.inMethod) {
      for (int step = 0; step < run.scenario.actIndex() && checks.size() < MOST_UNSENT; step++) {
        Op op = run.scenario.step(step).op;
        Method method = op instanceof NewStub ? calledAt(site, ((NewStub) op).stubbed) : null;
        if (method != null
            && !method.isVarArgs()
            && isCommand(method, false)
            && !wasCalled(method)) {
          List<@Nullable Object> any =
              Collections.nCopies(method.getParameterCount(), CallPattern.ANY);
          CallPattern pattern = new CallPattern(method, any, access);
          checks.putIfAbsent(method, new CommandCheck(step, pattern, Collections.emptyMap(), 0));
        }
      }
    }
    return new ArrayList<>(checks.values());
  }

  private static @Nullable Method calledAt(MethodInsnNode site, Class<?> stubbed) {
    String owner = site.owner.replace('/', '.');
    if (Types.supertypes(stubbed).stream().noneMatch(type -> type.getName().equals(owner))) {
      return null;
    }
    return Types.supertypes(stubbed).stream()
        .filter(type -> type != Object.class)
        .flatMap(type -> Members.methods(type).stream())
        .filter(method -> CallSites.key(method).equals(site.name + site.desc))
        .filter(method -> (method.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0)
        .findFirst()
        .orElse(null);
  }

  private boolean wasCalled(Method method) {
    return run.stubCalls.stream().anyMatch(call -> call.method.getName().equals(method.getName()));
  }

  /** Whether the method's name implies a side effect, whatever it returns. */
  public static boolean hasCommandName(Method method) {
    return VERB.matcher(method.getName()).matches();
  }

  private boolean isCommand(Method method, boolean leadsOn) {
    return access.canUse(method)
        && (method.getReturnType() == void.class
            || (sites.ignoresResultOf(method) && !method.getName().matches("next|(get|find).*"))
            || (!leadsOn && hasCommandName(method)));
  }
}
