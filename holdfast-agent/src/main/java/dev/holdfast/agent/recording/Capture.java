package dev.holdfast.agent.recording;

import dev.holdfast.runtime.state.Call;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One real call. All its values belong to one graph, which shows the state before the call. */
public final class Capture {
  /** The owner is the class that declares the method. */
  public final Call call;

  /** Null for a static method or a constructor. */
  public final @Nullable Object receiver;

  /** Static fields that the call read, keyed Owner#name. */
  public final Map<String, @Nullable Object> statics = new LinkedHashMap<>();

  /** The calls that it made on collaborators, in order. */
  public final List<Interaction> interactions = new ArrayList<>();

  /** What the clock, chance, input and environment told it, in order, as Tape answers' calls. */
  public final List<Call> answers = new ArrayList<>();

  /** A returned value shows the state after the call, and is null for a constructor. */
  public Outcome outcome = Outcome.returned(null);

  /** A secret among the inputs was replaced, so a replay may rightly end otherwise. */
  public boolean masked;

  /** It ran on the thread that ran main, so a replay of main makes the same call. */
  public boolean onMainThread;

  public Capture(Call call, @Nullable Object receiver) {
    this.call = call;
    this.receiver = receiver;
  }
}
