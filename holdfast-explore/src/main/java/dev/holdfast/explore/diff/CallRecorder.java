package dev.holdfast.explore.diff;

import dev.holdfast.explore.build.Lambda;
import dev.holdfast.runtime.tape.Loggers;
import dev.holdfast.worker.observe.Commands;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.StubAnswer;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fills the {@link CallLog} of one run, and can invert some of the collaborators' answers. */
final class CallRecorder {
  /** Streams, collections and comparators are used in many equivalent ways. */
  private static final Pattern IGNORED_PACKAGE =
      Pattern.compile("java\\.(io|nio.*|lang|util|util\\.stream)");

  /** On JDBC and similar types, setters may come in any order: only these calls have an effect. */
  private static final Pattern JDK_COMMAND =
      Pattern.compile("(execute(?!Query)|commit|rollback|send|submit|schedule|addBatch).*");

  private static final Pattern QUERY =
      Pattern.compile("(get|find|is|has|contains|exists|count)([A-Z].*)?|next");

  private final ContentReader reader;

  /** Bit i inverts the answers to the i-th distinct call that has a result. */
  private final int inversionMask;

  private final List<CollaboratorCall> distinctCalls = new ArrayList<>();
  private final List<Consumer<Run>> stubNumberings = new ArrayList<>();
  private CallLog log = new CallLog();
  private boolean isPaused;
  private @Nullable Method methodToInvert;
  private @Nullable CollaboratorCall currentCall;

  CallRecorder(ContentReader reader, int inversionMask) {
    this.reader = reader;
    this.inversionMask = inversionMask;
  }

  /** Sends later calls to a new log. */
  CallLog startLog() {
    log = new CallLog();
    isPaused = false;
    return log;
  }

  /** Ends the current log. Stubs get their numbers now, when the run's values are known. */
  void finishLog(Run run) {
    isPaused = true;
    stubNumberings.forEach(numbering -> numbering.accept(run));
    stubNumberings.clear();
    log.endsInNullPointer = run.thrown() instanceof NullPointerException;
    for (Step step : run.scenario.steps) {
      if (step.op instanceof StubAnswer && ((StubAnswer) step.op).ways.size() > 1) {
        log.methodsWithVaryingAnswers.add(((StubAnswer) step.op).pattern.method.getName());
      }
    }
  }

  void record(Object receiver, Method method, @Nullable Object[] arguments, int step) {
    boolean isDiscarded = DiscardProbes.takeDiscarded(method);
    methodToInvert = null;
    currentCall = null;
    if (isPaused || log.isFull() || !isCompared(method)) {
      return;
    }
    List<Content> contents = new ArrayList<>();
    isPaused = true;
    try {
      for (Object argument : arguments) {
        contents.add(readArgument(argument));
      }
    } finally {
      isPaused = false;
    }
    CollaboratorCall call =
        new CollaboratorCall(method.getName(), contents, isCommand(method, isDiscarded));
    call.step = step;
    currentCall = call;
    log.calls.add(call);
    stubNumberings.add(run -> call.receiverNumber = findStubNumber(run, receiver));
    if (inversionMask != 0 && method.getReturnType() != void.class) {
      int index =
          IntStream.range(0, distinctCalls.size())
              .filter(i -> distinctCalls.get(i).matches(call))
              .findFirst()
              .orElse(distinctCalls.size());
      if (index == distinctCalls.size()) {
        distinctCalls.add(call);
      }
      methodToInvert =
          (inversionMask >> Math.min(index, Integer.SIZE - 1) & 1) == 0 ? null : method;
    }
  }

  void recordOutcome(boolean returnedNull, boolean threw) {
    if (currentCall != null) {
      currentCall.returnedNull = returnedNull;
      currentCall.threw = threw;
    }
  }

  @Nullable Object interceptAnswer(@Nullable Object answer) {
    return methodToInvert == null
        ? answer
        : InvertedAnswers.invert(answer, methodToInvert.getGenericReturnType());
  }

  private Content readArgument(@Nullable Object argument) {
    Content content = reader.readArgument(argument);
    if (argument != null && Sight.isStub(argument)) {
      stubNumberings.add(run -> content.text = "stub " + findStubNumber(run, argument));
    }
    return content;
  }

  private static int findStubNumber(Run run, Object stub) {
    return (int)
        run.scenario.steps.subList(0, run.stepOf(stub) + 1).stream()
            .filter(step -> step.op instanceof NewStub || step.op instanceof Lambda)
            .count();
  }

  private static boolean isCompared(Method method) {
    Class<?> owner = method.getDeclaringClass();
    return Modifier.isPublic(method.getModifiers())
        && !Loggers.owns(owner.getName())
        && (owner == Runnable.class || !IGNORED_PACKAGE.matcher(Types.packageOf(owner)).matches());
  }

  private static boolean isCommand(Method method, boolean isDiscarded) {
    Class<?> owner = method.getDeclaringClass();
    if (Types.isJdk(owner) && !owner.isAnnotationPresent(FunctionalInterface.class)) {
      return JDK_COMMAND.matcher(method.getName()).matches();
    }
    return method.getReturnType() == void.class
        || Commands.hasCommandName(method)
        || (isDiscarded && !QUERY.matcher(method.getName()).matches());
  }
}
