package dev.holdfast.worker.effects;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Source;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes up the same answers as a {@link World}, but costs nothing until it is asked. */
public final class QuickWorld extends Source {
  private static final int MOST_QUESTIONS = 16;

  private final List<Answer> taken = new ArrayList<>();
  private List<Answer> given = Collections.emptyList();
  private @Nullable Inventor inventor;

  /** Forgets the last run. The next one gets these answers first. */
  public synchronized void reset(List<Answer> answers) {
    given = answers;
    inventor = null;
    taken.clear();
  }

  /** The first few answers of this run. */
  public synchronized List<Answer> taken() {
    return taken.isEmpty() ? Collections.emptyList() : new ArrayList<>(taken);
  }

  @Override
  public @Nullable Object answer(Answer.Kind kind, String key, @Nullable Object live) {
    return note(kind, key, inventor().answer(kind, key, live));
  }

  @Override
  public boolean plays(Answer.Kind kind) {
    return inventor().plays(kind);
  }

  @Override
  public int read(InputStream live, byte[] buffer, int offset, int length) throws IOException {
    note(Answer.Kind.INPUT, "", "");
    return inventor().read(live, buffer, offset, length);
  }

  private synchronized @Nullable Object note(Answer.Kind kind, String key, @Nullable Object value) {
    if (taken.size() < MOST_QUESTIONS) {
      taken.add(new Answer(kind, key, value));
    }
    return value;
  }

  private synchronized Inventor inventor() {
    if (inventor == null) {
      inventor = new Inventor(true);
      given.forEach(inventor::add);
    }
    return inventor;
  }
}
