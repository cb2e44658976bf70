package dev.holdfast.agent.capture;

import dev.holdfast.agent.probe.MethodSite;
import dev.holdfast.agent.probe.StaticFields;
import dev.holdfast.agent.recording.Capture;
import dev.holdfast.agent.recording.Outcome;
import dev.holdfast.runtime.state.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call whose inputs have been taken, and which is still running. */
final class OpenCapture {
  static final int LARGE_LIMIT = 20_000;
  static final int SMALL_LIMIT = 2_000;

  private static final int OUTCOME_LIMIT = 200;
  private static final int FINAL_STATIC_LIMIT = 400;
  private static final int STATIC_LIMIT = 2_000;
  private static final long UNITS_PER_NODE = 4;
  private static final int UNITS_PER_CAPTURE = 20;
  private static final int BYTES_PER_UNIT = 16;

  final MethodSite method;
  final @Nullable OpenCapture enclosing;

  /** How many open captures, this one included, would replay what runs in it. */
  final int depth;

  /** Where its method is in the thread's frames. */
  final int frame;

  final Collaborators collaborators;
  final Conversation conversation;
  private final TapeNotes tape;

  /** The probes that it was the first capture to hit. */
  final IntList found = new IntList();

  /** A capture nested in it was kept. */
  boolean enclosesNews;

  private final ClassFacts classes;
  private final Graph inputs;

  /** What the call meets later: static fields and its collaborators' answers. */
  private final Graph met;

  private final @Nullable Object receiver;
  private final List<@Nullable Object> arguments = new ArrayList<>();
  private final Map<String, @Nullable Object> statics = new LinkedHashMap<>();
  private final Set<StaticFields.Field> staticsUsed = new HashSet<>();
  private final int foreignWritesBefore;
  private int trialNodes;

  OpenCapture(
      MethodSite method,
      @Nullable Object liveReceiver,
      @Nullable Object[] liveArguments,
      ThreadCalls calls,
      ClassFacts classes,
      int limit) {
    this.method = method;
    this.classes = classes;
    enclosing = calls.innermost;
    depth = calls.depth() + 1;
    frame = calls.frames.size() - 1;
    foreignWritesBefore = calls.foreignWriteCount();
    collaborators = new Collaborators(classes, liveReceiver);
    inputs = new Graph(collaborators, null, limit);
    met = new Graph(collaborators, inputs, depth == 1 ? LARGE_LIMIT : SMALL_LIMIT);
    tape = new TapeNotes(calls.noting);
    conversation = new Conversation(met, collaborators, tape);
    // Arguments first: if anything is cut off, let it be the far side of the receiver.
    for (Object argument : liveArguments) {
      arguments.add(inputs.take(argument));
    }
    receiver = inputs.take(liveReceiver);
  }

  /** Part of the inputs is missing, which matters only if the call reads that part. */
  boolean isTruncated() {
    return inputs.isTruncated();
  }

  /** Something that the call certainly used is missing. */
  boolean isTooLarge() {
    return conversation.isTooLong()
        || tape.isTooLarge()
        || met.isTruncated()
        || (inputs.isTruncated() && (isOpaque(receiver) || hasOpaque(arguments)));
  }

  /** In {@link Budget}'s units. */
  long cost() {
    return UNITS_PER_CAPTURE
        + tape.bytes() / BYTES_PER_UNIT
        + UNITS_PER_NODE * (inputs.size() + met.size() + conversation.size() + trialNodes);
  }

  /** Takes a static field as the call first sees it, unless the call itself has written it. */
  void readStatic(StaticFields.Field field, @Nullable Object value) {
    if (conversation.isWaiting() || !staticsUsed.add(field)) {
      return;
    }
    Node input = value == null ? null : met.nodeOf(value);
    boolean isInput = input != null && (!field.isFinal || isCopy(input));
    if (isInput || (!field.isLeftOut && isWorthTaking(field, value))) {
      statics.put(field.key, met.take(value));
    }
  }

  void writeStatic(StaticFields.Field field) {
    staticsUsed.add(field);
  }

  boolean wasDisturbed(ThreadCalls calls) {
    if (calls.foreignWriteCount() > foreignWritesBefore) {
      for (Object target : calls.foreignWritesSince(foreignWritesBefore)) {
        boolean isOurs =
            target instanceof StaticFields.Field
                ? statics.containsKey(((StaticFields.Field) target).key)
                : met.nodeOf(target) != null && collaborators.stubOf(target) == null;
        if (isOurs) {
          return true;
        }
      }
    }
    return false;
  }

  /** Takes what was loaded lazily while the call ran. */
  void end() {
    tape.pause();
    inputs.takeLoadedCollections();
    met.takeLoadedCollections();
  }

  Capture finish(@Nullable Object result, @Nullable Throwable thrown) {
    Capture capture = new Capture(method.signature.toCall(arguments), receiver);
    capture.statics.putAll(statics);
    capture.interactions.addAll(conversation.interactions);
    tape.addTo(capture.answers);
    capture.outcome =
        thrown != null
            ? Outcomes.threw(thrown)
            : Outcome.returned(new Graph(collaborators, null, OUTCOME_LIMIT).take(result));
    return capture;
  }

  // What is left out keeps, in a replay, the value that its class's initializer gives it.
  private boolean isWorthTaking(StaticFields.Field field, @Nullable Object value) {
    Graph trial =
        new Graph(
            new Collaborators(classes, null),
            null,
            field.isFinal ? FINAL_STATIC_LIMIT : STATIC_LIMIT);
    Object taken = trial.take(value);
    trialNodes += trial.size();
    boolean cannotBeSet =
        field.isFinal
            && (value == null || !isCopy(taken) || classes.get(value.getClass()).isLogger);
    if (trial.isTruncated() || cannotBeSet) {
      field.isLeftOut = true;
      return false;
    }
    return !isOpaque(taken);
  }

  private static boolean isCopy(@Nullable Object value) {
    return value instanceof Node
        && (((Node) value).kind == Node.Kind.OBJECT || ((Node) value).kind == Node.Kind.MADE);
  }

  private static boolean hasOpaque(List<@Nullable Object> values) {
    for (Object value : values) {
      if (isOpaque(value)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOpaque(@Nullable Object value) {
    return value instanceof Node && ((Node) value).kind == Node.Kind.OPAQUE;
  }
}
