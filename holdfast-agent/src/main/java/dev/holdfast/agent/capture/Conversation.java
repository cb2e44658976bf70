package dev.holdfast.agent.capture;

import dev.holdfast.agent.probe.Signature;
import dev.holdfast.agent.recording.Callback;
import dev.holdfast.agent.recording.Interaction;
import dev.holdfast.agent.recording.Outcome;
import dev.holdfast.runtime.state.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that one captured call makes on its collaborators. */
final class Conversation {
  private static final int MOST_INTERACTIONS = 2_000;
  private static final int ARGUMENT_LIMIT = 2_000;
  private static final int MOST_ARGUMENT_NODES = 5_000;

  final List<Interaction> interactions = new ArrayList<>();
  private final Graph met;
  private final Collaborators collaborators;
  private final TapeNotes tape;
  private @Nullable Question waiting;
  private int argumentNodes;

  /** A call whose answer has not come yet. */
  private final class Question {
    final Node collaborator;
    final Signature called;
    final int caller;
    final int frameCount;
    final int parameterCount;
    final List<@Nullable Object> arguments = new ArrayList<>();

    // Apart from the inputs: an entity that comes back from save() has changed since it was passed.
    final Graph passed = new Graph(collaborators, met, ARGUMENT_LIMIT);
    final List<PassedObject> objects = new ArrayList<>(0);
    final List<Node> handed = new ArrayList<>(0);

    /** The question whose callback asked this one. */
    final @Nullable Question outer = waiting;

    final int position = interactions.size();
    int callback = -1;

    Question(Node collaborator, Signature called, int caller, int frameCount) {
      this.collaborator = collaborator;
      this.called = called;
      this.caller = caller;
      this.frameCount = frameCount;
      parameterCount = called.parameterCount();
    }
  }

  Conversation(Graph met, Collaborators collaborators, TapeNotes tape) {
    this.tape = tape;
    this.met = met;
    this.collaborators = collaborators;
  }

  /** While a collaborator is at work, all but its callbacks is hidden from the replay. */
  boolean isWaiting() {
    return waiting != null && waiting.callback < 0;
  }

  boolean isTooLong() {
    return interactions.size() >= MOST_INTERACTIONS || argumentNodes >= MOST_ARGUMENT_NODES;
  }

  int size() {
    return interactions.size() + argumentNodes;
  }

  void call(@Nullable Object receiver, Signature called, int caller, int frameCount) {
    Node collaborator = isWaiting() ? null : collaborators.stubOf(receiver);
    if (collaborator == null && receiver != null && waiting != null && !isWaiting()) {
      collaborator = collaborators.meet(receiver);
      if (collaborator != null) {
        waiting.handed.add(collaborator);
      }
    }
    if (collaborator != null && !isTooLong()) {
      tape.pause();
      waiting = new Question(collaborator, called, caller, frameCount);
    }
  }

  void argument(@Nullable Object value) {
    Question question = waiting;
    if (question != null && question.arguments.size() < question.parameterCount) {
      int position = question.arguments.size();
      Object taken = question.passed.take(question.called.narrowArgument(value, position));
      question.arguments.add(taken);
      if (value == null || !(taken instanceof Node)) {
        return;
      }
      if (collaborators.isIncluded(value) && isCallback(question, value, position)) {
        question.callback = position;
        tape.resume();
      } else if (((Node) taken).kind == Node.Kind.OBJECT) {
        question.objects.add(new PassedObject(position, value));
      }
    }
  }

  /** An included collaborator's own work could not be told from its callback's. */
  private boolean isCallback(Question question, Object argument, int position) {
    if (question.callback < 0 && !collaborators.isIncludedStub(question.collaborator)) {
      String declared = question.called.toCall(question.arguments).parameterTypes.get(position);
      for (Class<?> implemented : argument.getClass().getInterfaces()) {
        if (implemented.getName().equals(declared)) {
          return true;
        }
      }
    }
    return false;
  }

  void answer(@Nullable Object value, Signature called, int frameCount) {
    Question question = waiting;
    if (question != null && question.called == called && question.frameCount == frameCount) {
      if (value != null) {
        collaborators.meetAnswer(value, question.collaborator);
      }
      end(question, Outcome.returned(met.take(called.narrowResult(value))));
    }
  }

  void threw(Throwable thrown, int method, int frameCount) {
    Question question = waiting;
    if (question != null && question.caller == method && question.frameCount >= frameCount) {
      end(question, Outcomes.threw(thrown));
    }
  }

  private void end(Question question, Outcome outcome) {
    waiting = question.outer;
    if (question.callback < 0) {
      tape.resume();
    }
    argumentNodes += question.passed.size();
    Interaction interaction =
        new Interaction(question.collaborator, question.called.toCall(question.arguments), outcome);
    for (PassedObject object : question.objects) {
      object.addFills(met, interaction.fills);
    }
    if (interactions.size() > question.position) {
      int times = repeatsOf(question.position);
      interaction.callback = new Callback(question.callback, times, question.handed);
    }
    interactions.add(question.position, interaction);
  }

  /** A callback's entry has no probe, but each run of it begins with the same question. */
  private int repeatsOf(int position) {
    Interaction first = interactions.get(position);
    int times = 0;
    for (Interaction each : interactions.subList(position, interactions.size())) {
      boolean isSame =
          each.collaborator == first.collaborator
              && each.call.name.equals(first.call.name)
              && each.call.arguments.equals(first.call.arguments);
      times += isSame ? 1 : 0;
    }
    return times;
  }
}
