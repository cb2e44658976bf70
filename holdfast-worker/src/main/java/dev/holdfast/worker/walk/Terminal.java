package dev.holdfast.worker.walk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.runtime.tape.Player;
import dev.holdfast.worker.trace.Trace;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Tape and the screen of one session. It gives a line only when the program asks for one. */
final class Terminal extends Player {
  private static final String START = "2024-03-01T10:15:30Z";
  private static final int SHOWN_BYTES = 400;
  private static final int MOST_READS_PAST_THE_END = 100;
  private static final int PROMPT_FRAMES = 3;

  final List<Turn> turns = new ArrayList<>();

  /** What the program had printed when it read each line. */
  final List<String> outputs = new ArrayList<>();

  private final Session session;
  private final @Nullable Typist typist;
  private final int mostLines;
  private final Operands operands;
  private final Predicate<String> isProgramClass;
  private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
  private ByteBuffer unread = ByteBuffer.allocate(0);
  private int readsPastTheEnd;

  /**
   * @param typist goes on after the session's own lines, up to the most lines in all
   */
  Terminal(
      Session session,
      @Nullable Typist typist,
      int mostLines,
      Operands operands,
      Predicate<String> isProgramClass) {
    super(
        Arrays.asList(
            new Answer(Kind.RANDOM, SEED, session.seed),
            new Answer(Kind.CLOCK, "", START),
            new Answer(Kind.NANO_TIME, "", 0L),
            new Answer(Kind.SLEEP, "", null),
            new Answer(Kind.INPUT, "", "")));
    this.session = session;
    this.typist = typist;
    this.mostLines = mostLines;
    this.operands = operands;
    this.isProgramClass = isProgramClass;
  }

  boolean inputRanOut() {
    return readsPastTheEnd > 0;
  }

  Session typed() {
    return new Session(
        session.seed, turns.stream().map(turn -> turn.line).collect(Collectors.toList()));
  }

  /** Keeps the end of what the program prints, for the words of its prompt. */
  PrintStream screen() {
    return new PrintStream(
        new OutputStream() {
          @Override
          public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            if (shown.size() > SHOWN_BYTES) {
              shown.reset();
            }
            int kept = Math.min(length, SHOWN_BYTES);
            shown.write(bytes, offset + length - kept, kept);
          }
        });
  }

  @Override
  public synchronized @Nullable Object answer(Kind kind, String key, @Nullable Object live) {
    if (kind == Kind.CLOCK || kind == Kind.NANO_TIME) {
      pass(1);
    }
    return super.answer(kind, key, live);
  }

  @Override
  public synchronized int read(InputStream live, byte[] buffer, int offset, int length) {
    if (!unread.hasRemaining() && !typeLine()) {
      if (++readsPastTheEnd > MOST_READS_PAST_THE_END) {
        Trace.abort();
      }
      return -1;
    }
    int count = Math.min(length, unread.remaining());
    unread.get(buffer, offset, count);
    return count;
  }

  private boolean typeLine() {
    String prompt = prompt();
    String output = new String(shown.toByteArray(), UTF_8);
    String line;
    if (turns.size() < session.lines.size()) {
      line = session.lines.get(turns.size());
    } else if (typist != null && turns.size() < mostLines) {
      line = typist.next(prompt, output, turns);
    } else {
      return false;
    }
    Turn turn = new Turn(prompt, line);
    turns.add(turn);
    outputs.add(output);
    operands.begin(turn);
    unread = ByteBuffer.wrap((line + "\n").getBytes(UTF_8));
    shown.reset();
    pass(1000);
    return true;
  }

  private void pass(long millis) {
    super.answer(Kind.SLEEP, "", TimeUnit.MILLISECONDS.toNanos(millis));
  }

  private String prompt() {
    return Stream.of(new Throwable().getStackTrace())
        .filter(frame -> isProgramClass.test(frame.getClassName()))
        .limit(PROMPT_FRAMES)
        .map(frame -> frame.getMethodName() + frame.getLineNumber())
        .collect(Collectors.joining(" "));
  }
}
