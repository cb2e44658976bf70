package dev.holdfast.worker.carve;

import dev.holdfast.agent.recording.Interaction;
import dev.holdfast.agent.recording.Outcome;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.worker.effects.Script;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call out of a replay. Its objects hold only the fields that the call used. */
public final class CarvedCall {
  public final Pick pick;

  /** The receiver, if there is one, and the arguments, as they were before the call. */
  public final List<@Nullable Object> inputs = new ArrayList<>();

  /** The static fields that it read and that differ from a fresh program's, keyed Owner#name. */
  public final Map<String, @Nullable Object> statics = new LinkedHashMap<>();

  /** Its calls on collaborators, and on other objects from outside the included code. */
  public final List<Interaction> interactions = new ArrayList<>();

  /** Fields that it did not use, which make a constructor's arguments true to life. */
  public final IdentityHashMap<Node, Map<String, @Nullable Object>> unusedFields =
      new IdentityHashMap<>();

  public final IdentityHashMap<Node, Origin> origins = new IdentityHashMap<>();

  /** Ties an array or JDK object to the {@link Origin.Copy} of it in some history. */
  public final IdentityHashMap<Node, Object> identities = new IdentityHashMap<>();

  /** What the outside world told it. */
  public Script script = Script.NONE;

  public final BitSet slots = new BitSet();
  public Outcome outcome = Outcome.returned(null);

  /** It returned a collection that was not empty. */
  public boolean gaveElements;

  /** How often its loops went round. */
  public long iterations;

  /** It used more state than a snapshot holds. */
  public boolean truncated;

  /** A secret or a path in it was replaced, so its result may rightly differ from the real one. */
  public boolean masked;

  CarvedCall(Pick pick) {
    this.pick = pick;
  }

  /** The class of the last exception that a collaborator threw at it, or "". */
  public String setback() {
    return interactions.stream()
        .filter(each -> each.collaborator.kind == Node.Kind.STUB)
        .map(each -> Objects.toString(each.outcome.thrown, ""))
        .reduce("", (last, next) -> next.isEmpty() ? last : next);
  }

  public boolean hasStubs() {
    return interactions.stream().anyMatch(each -> each.collaborator.kind == Node.Kind.STUB);
  }

  /** Whether a call with these inputs that ended so did what this one did. */
  public boolean agrees(
      @Nullable Object result, @Nullable Throwable thrown, boolean worldDiffered) {
    // Other inputs explain another text or number, but not a null or the opposite boolean.
    boolean isExplained =
        (masked || worldDiffered)
            && (result instanceof String || result instanceof Number || result instanceof Character)
            && outcome.value != null
            && outcome.value.getClass() == result.getClass();
    return Outcomes.agree(outcome, isExplained ? outcome.value : result, thrown);
  }
}
