package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives prepared answers. A question that it has no answer for gets the real world's. */
public class Player extends Source {
  /** The key of draws that answer any request for an int. */
  public static final String ANY_INT = "nextInt";

  /** The key of a seed from which draws are made up once the prepared ones have run out. */
  public static final String SEED = "seed";

  private final Thread owner = Thread.currentThread();
  private final Map<String, Deque<Answer>> sequences = new LinkedHashMap<>();
  private final Map<String, Answer> standing = new HashMap<>();
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final Properties propertiesAtStart = (Properties) System.getProperties().clone();
  private final List<String> sent = new ArrayList<>();
  private final Set<String> unanswered = new LinkedHashSet<>();
  private final PlayedInput input = new PlayedInput();
  private @Nullable SeededDraws seeded;
  private @Nullable Instant lastInstant;
  private @Nullable Long lastNanos;

  public Player(List<Answer> answers) {
    for (Answer answer : answers) {
      add(answer);
    }
  }

  public final synchronized void add(Answer answer) {
    kinds.add(
        answer.kind == Kind.QUERY || answer.kind == Kind.UPDATE ? Kind.DATABASE : answer.kind);
    if (answer.kind == Kind.INPUT) {
      input.add(Content.bytes(answer.value));
    } else if (answer.kind == Kind.RANDOM && answer.key.equals(SEED)) {
      seeded = new SeededDraws((Long) Objects.requireNonNull(answer.value));
    } else if (answer.kind.isSequence) {
      sequences.computeIfAbsent(answer.question(), question -> new ArrayDeque<>()).add(answer);
    } else {
      standing.put(answer.question(), answer);
    }
  }

  @Override
  public synchronized @Nullable Object answer(Kind kind, String key, @Nullable Object live) {
    switch (kind) {
      case CLOCK:
        return clock(live);
      case NANO_TIME:
        return nanoTime(live);
      case RANDOM:
      case UUID:
        return draw(kind, key, live);
      case HTTP:
      case QUERY:
      case UPDATE:
        return live == null ? response(kind, key) : live;
      case SLEEP:
        passTime(Thread.currentThread() == owner ? (Long) Objects.requireNonNull(live) : 0);
        return live;
      case PROPERTY:
        boolean setByProgram = !Objects.equals(live, propertiesAtStart.getProperty(key));
        return setByProgram ? live : standing(kind, key, live);
      case ENV:
      case CHARSET:
        return standing(kind, key, live);
      default:
        return live;
    }
  }

  @Override
  public synchronized boolean plays(Kind kind) {
    // A background thread that could not sleep would spin.
    return kinds.contains(kind) && (kind != Kind.SLEEP || Thread.currentThread() == owner);
  }

  @Override
  public int read(InputStream live, byte[] buffer, int offset, int length) throws IOException {
    return plays(Kind.INPUT)
        ? input.read(buffer, offset, length)
        : live.read(buffer, offset, length);
  }

  @Override
  public synchronized void sent(String command) {
    sent.add(command);
  }

  /** Forgets the answers that are still to come, except that a clock stays at its next reading. */
  public synchronized void dropUnplayed() {
    clock(null);
    nanoTime(null);
    sequences.clear();
  }

  /** The commands that went to played connections, in order. */
  public synchronized List<String> sent() {
    return new ArrayList<>(sent);
  }

  /**
   * Says how the program asked for other things than were prepared, or gives null if it did not.
   */
  public synchronized @Nullable String mismatch() {
    for (String question : unanswered) {
      for (Deque<Answer> sequence : sequences.values()) {
        Answer unplayed = sequence.peek();
        if (unplayed != null && question.startsWith(Answer.question(unplayed.kind, ""))) {
          String asked = question.substring(question.indexOf(' ') + 1);
          return "The code asked for " + asked + " but the tape holds " + unplayed.key;
        }
      }
    }
    return null;
  }

  private @Nullable Object standing(Kind kind, String key, @Nullable Object live) {
    Answer answer = standing.get(Answer.question(kind, key));
    return answer == null ? live : answer.value;
  }

  private @Nullable Object clock(@Nullable Object live) {
    Object next = next(Kind.CLOCK, "", true);
    if (next != null) {
      lastInstant = Instant.parse((String) next);
    }
    return lastInstant == null ? live : lastInstant.toString();
  }

  private @Nullable Object nanoTime(@Nullable Object live) {
    Object next = next(Kind.NANO_TIME, "", true);
    if (next != null) {
      lastNanos = (Long) next;
    }
    return lastNanos == null ? live : lastNanos;
  }

  /** Without this, a loop that sleeps until a deadline would never end. */
  private void passTime(long nanos) {
    lastInstant = lastInstant == null ? null : lastInstant.plusNanos(nanos);
    lastNanos = lastNanos == null ? null : Long.valueOf(lastNanos + nanos);
  }

  private @Nullable Object draw(Kind kind, String key, @Nullable Object live) {
    Object next = next(kind, key, false);
    if (next == null && kind == Kind.RANDOM && live instanceof Integer) {
      next = next(kind, ANY_INT, false);
    }
    if (next == null && seeded != null && live != null) {
      return seeded.next(kind, key, live);
    }
    if (next == null && !sequences.containsKey(Answer.question(kind, key))) {
      unanswered.add(Answer.question(kind, key));
    }
    return next == null ? live : next;
  }

  /** The last response to a request is repeated, so that asking twice is no change. */
  private @Nullable Object response(Kind kind, String key) {
    String question = Answer.question(kind, key);
    Deque<Answer> sequence = sequences.get(question);
    Answer next = sequence == null ? null : sequence.poll();
    if (next != null) {
      standing.put(question, next);
    } else if (sequence == null && kind != Kind.UPDATE) {
      unanswered.add(question);
    }
    return standing(kind, key, null);
  }

  private @Nullable Object next(Kind kind, String key, boolean initializersPeek) {
    Deque<Answer> sequence = sequences.get(Answer.question(kind, key));
    if (sequence == null || sequence.isEmpty()) {
      return null;
    }
    if (inStaticInitializer()) {
      return initializersPeek ? sequence.element().value : null;
    }
    return sequence.remove().value;
  }
}
