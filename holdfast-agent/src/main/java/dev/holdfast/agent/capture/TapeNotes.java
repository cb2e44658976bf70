package dev.holdfast.agent.capture;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Noting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the outside world told one captured call, leaving out what it told its collaborators. */
final class TapeNotes {
  private static final int MOST_BYTES = 512 << 10;
  private static final int BYTES_PER_ANSWER = 64;

  private final Noting noting;
  private final List<Answer> answers = new ArrayList<>();
  private int mark;
  private long bytes;

  TapeNotes(Noting noting) {
    this.noting = noting;
    mark = noting.mark();
  }

  void pause() {
    for (Answer answer : noting.since(mark)) {
      answers.add(answer);
      bytes += BYTES_PER_ANSWER + sizeOf(answer);
    }
  }

  void resume() {
    mark = noting.mark();
  }

  long bytes() {
    return bytes;
  }

  boolean isTooLarge() {
    return noting.isFull() || bytes > MOST_BYTES;
  }

  void addTo(List<Call> calls) {
    Set<String> asked = new HashSet<>();
    for (Answer answer : answers) {
      if (answer.kind.isSequence || asked.add(answer.kind + " " + answer.key)) {
        calls.add(answer.toCall());
      }
    }
  }

  private static int sizeOf(Answer answer) {
    if (answer.value instanceof String) {
      return ((String) answer.value).length();
    }
    return answer.value instanceof byte[] ? ((byte[]) answer.value).length : 0;
  }
}
