package dev.holdfast.explore.search;

import dev.holdfast.explore.build.Specimen;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.worker.observe.QuickTrial;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.StubCall;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A run of a Scenario on the real code. Those that led somewhere are kept, to be varied. */
final class Entry extends Specimen {
  private static final int[] NO_STEPS = {};
  private static final int HANDICAP = 500;
  private static final Pattern IDENTITY = Pattern.compile("[\\w;]@[0-9a-f]{6}");

  /** What makes a Scenario slower to run, or its test longer to read. */
  final int cost;

  final long work;

  /** It wrote a file, which takes as long as a hundred plain runs. */
  final boolean isSlow;

  /** What it asked of its stubs, and what the outside world told it. */
  final List<StubCall> stubCalls;

  final List<Answer> answers;

  private final int[] stubSteps;

  /** Its results differ from run to run. */
  boolean isNoisy;

  /** Filled in when it is first varied. */
  @Nullable Operands operands;

  Entry(Run run, QuickTrial trial) {
    super(run);
    work = trial.work();
    isSlow = trial.wroteFiles();
    stubCalls = run.stubCalls;
    answers = trial.world.taken();
    stubSteps =
        stubCalls.isEmpty()
            ? NO_STEPS
            : stubCalls.stream().mapToInt(call -> run.stepOf(call.stub)).toArray();
    int size = threw() ? 24 : 0;
    for (int i = 0; i < scenario.size(); i++) {
      Op op = scenario.step(i).op;
      Object value = op instanceof Literal ? ((Literal) op).value : null;
      isNoisy |= value == null && showsIdentity(run.value(i));
      size +=
          !(op instanceof Literal)
              ? 8
              : value instanceof String ? 1 + ((String) value).length() / 2 : value == null ? 8 : 1;
    }
    cost = size + (int) (work / 32) + (isSlow || isNoisy ? HANDICAP : 0);
  }

  /** The step that made the stub which got this call, or -1. */
  int stepOfStub(StubCall call) {
    return stubSteps[stubCalls.indexOf(call)];
  }

  private static boolean showsIdentity(@Nullable Object value) {
    String text = value instanceof String ? (String) value : "";
    return text.indexOf('@') >= 0 && IDENTITY.matcher(text).find();
  }
}
