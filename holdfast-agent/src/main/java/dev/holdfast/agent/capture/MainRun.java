package dev.holdfast.agent.capture;

import dev.holdfast.agent.recording.Capture;
import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.tape.Noting;
import dev.holdfast.runtime.tape.Source;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The program's main, from its start on this thread. Its answers let a worker replay it. */
final class MainRun {
  final Thread thread = Thread.currentThread();
  final Noting noting = new Noting(Source.LIVE);
  private final TapeNotes tape = new TapeNotes(noting);
  private final String mainClass;

  MainRun(String mainClass) {
    this.mainClass = mainClass;
  }

  boolean isInExit() {
    for (StackTraceElement frame : thread.getStackTrace()) {
      if (frame.getClassName().equals("java.lang.Runtime")
          && frame.getMethodName().equals("exit")) {
        return true;
      }
    }
    return false;
  }

  /** The answers so far. Null if there are no answers, or too many. */
  @Nullable Capture answers() {
    tape.pause();
    tape.resume();
    Call main =
        new Call(mainClass, "main", new ArrayList<String>(), new ArrayList<@Nullable Object>());
    Capture capture = new Capture(main, null);
    if (!tape.isTooLarge()) {
      tape.addTo(capture.answers);
    }
    return capture.answers.isEmpty() ? null : capture;
  }
}
