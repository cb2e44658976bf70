package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes on another source's answers and remembers them. */
public final class Noting extends Source {
  private static final int DEFAULT_LIMIT = 10_000;
  private static final int BYTE_LIMIT = 4 << 20;

  /** Walking the stack is too slow to do for every answer of a long call. */
  private static final int STACK_WALKS = 64;

  private final Source next;
  private final int limit;
  private final List<Answer> answers = new ArrayList<>();
  private final Set<String> askedSinceMark = new HashSet<>();
  private int stackWalks;
  private long bytes;

  public Noting(Source next) {
    this(next, DEFAULT_LIMIT);
  }

  public Noting(Source next, int limit) {
    this.next = next;
    this.limit = limit;
  }

  /** Starts a stretch for {@link #since}. Stretches may nest. */
  public synchronized int mark() {
    askedSinceMark.clear();
    return answers.size();
  }

  /** The answers of a stretch, with only the first to a question that has one answer. */
  public synchronized List<Answer> since(int mark) {
    List<Answer> stretch = new ArrayList<>();
    Set<String> asked = new HashSet<>();
    Map<String, Integer> unread = new HashMap<>();
    for (Answer answer : answers.subList(mark, answers.size())) {
      boolean isFile = answer.kind == Kind.FILE || answer.kind == Kind.FOLDER;
      boolean isUnread = isFile && answer.value instanceof Boolean;
      if (answer.kind.isSequence || asked.add(isFile ? answer.key : answer.question())) {
        if (isUnread) {
          unread.put(answer.key, stretch.size());
        }
        stretch.add(answer);
      } else if (isFile && !isUnread) {
        Integer place = unread.remove(answer.key);
        if (place != null && answer.value != null) {
          stretch.set(place, answer);
        }
      }
    }
    return stretch;
  }

  /** Whether later answers were lost. */
  public boolean isFull() {
    return answers.size() >= limit || bytes >= BYTE_LIMIT;
  }

  @Override
  public @Nullable Object answer(Kind kind, String key, @Nullable Object live) {
    Object value = next.answer(kind, key, live);
    if (kind.isSequence
        ? value != null && !(stackWalks++ < STACK_WALKS && inStaticInitializer())
        : isNew(Answer.question(kind, key))) {
      add(kind, key, kind == Kind.SLEEP ? null : value);
    }
    return value;
  }

  @Override
  public boolean plays(Kind kind) {
    return next.plays(kind);
  }

  @Override
  public int read(InputStream live, byte[] buffer, int offset, int length) throws IOException {
    int count = next.read(live, buffer, offset, length);
    if (count != 0 && !isFull()) {
      byte[] read = Arrays.copyOfRange(buffer, offset, offset + Math.max(count, 0));
      bytes += read.length;
      add(Kind.INPUT, "", Content.of(read));
    }
    return count;
  }

  @Override
  public void takingInput() {
    next.takingInput();
  }

  @Override
  public void sent(String command) {
    next.sent(command);
  }

  @Override
  void touching(Path named, Path real, FileUse use) {
    if (!isFull()) {
      FileNotes.note(this, named, real, use);
    }
  }

  @Override
  boolean isListening() {
    return next != LIVE || !isFull();
  }

  synchronized boolean isNew(String question) {
    return askedSinceMark.add(question);
  }

  synchronized void add(Kind kind, String key, @Nullable Object value) {
    if (!isFull()) {
      answers.add(new Answer(kind, key, value));
    }
  }

  void spend(long contentBytes) {
    bytes += contentBytes;
  }
}
