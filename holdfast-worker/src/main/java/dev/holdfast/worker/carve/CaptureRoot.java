package dev.holdfast.worker.carve;

import dev.holdfast.agent.recording.Capture;
import dev.holdfast.agent.recording.Launch;
import dev.holdfast.runtime.Statics;
import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.worker.effects.Script;
import dev.holdfast.worker.effects.World;
import dev.holdfast.worker.host.Scratch;
import dev.holdfast.worker.scenario.Calls;
import dev.holdfast.worker.scenario.Invoke;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call that the agent captured, with stubs that give its collaborators' real answers. */
public final class CaptureRoot implements Root {
  private final Capture capture;

  private final Launch launch;

  /** The stubs of the latest replay. */
  private @Nullable RecordedStubs stubs;

  public CaptureRoot(Capture capture, Launch launch) {
    this.launch = launch;
    this.capture = capture;
  }

  @Override
  public String label() {
    return capture.call.owner + '#' + capture.call.name;
  }

  @Override
  public long millis() {
    return 1_000;
  }

  @Override
  public long getRunMillis() {
    return launch.millis;
  }

  @Override
  public Ready setUp(ClassLoader loader, Consumer<Field> staticSet)
      throws ReflectiveOperationException {
    Invoke target = Invoke.of(Calls.find(capture.call, loader));
    stubs = new RecordedStubs(capture.interactions, loader);
    Rebuilder rebuilder = stubs.rebuilder;
    List<@Nullable Object> inputs = new ArrayList<>();
    if (target.hasReceiver()) {
      inputs.add(rebuilder.build(capture.receiver));
    }
    capture.call.arguments.forEach(argument -> inputs.add(rebuilder.build(argument)));
    Statics statics = Statics.save();
    for (Map.Entry<String, @Nullable Object> entry : capture.statics.entrySet()) {
      Field field = Calls.field(entry.getKey(), loader);
      try {
        statics.set(field.getDeclaringClass(), field.getName(), rebuilder.build(entry.getValue()));
        staticSet.accept(field);
      } catch (Rebuilder.Impossible e) {
        // It stays as in a fresh program, and the outcome will tell whether that matters.
      }
    }
    World world = World.forCall(Script.of(capture.answers).withProperties(launch.options));
    return new Ready() {
      @Override
      public @Nullable Object call() throws Throwable {
        return target.call(inputs.toArray());
      }

      @Override
      public void close() {
        world.close();
        statics.close();
        Scratch.empty();
      }
    };
  }

  @Override
  public boolean agrees(@Nullable Object result, @Nullable Throwable thrown) {
    Object comparedResult = capture.call.name.equals("<init>") ? null : result;
    RecordedStubs replayStubs = Objects.requireNonNull(stubs);
    if (!replayStubs.hasRepeatedAllCalls(!capture.masked)) {
      return false;
    } else if (thrown != null || capture.outcome.thrown != null || replayStubs.hasOmittedRows()) {
      return Outcomes.agree(capture.outcome, comparedResult, thrown);
    }
    return ResultComparison.matches(
        capture.outcome.value, comparedResult, capture.masked, replayStubs::wasPassedToStub);
  }
}
