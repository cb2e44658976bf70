package dev.holdfast.worker.effects;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.runtime.tape.Player;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.trace.Trace;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays what it is given, and makes up the rest, so that every run goes the same way. */
final class Inventor extends Player {
  static final String INSTANT = "2024-03-01T10:15:30Z";
  static final long SEED = 1;

  /** After so many readings the program is taken to be waiting, and time starts to pass. */
  private static final int PATIENCE = 1_000;

  /** The classes whose static initializers took hold of standard input. */
  static final Set<String> INPUT_HOLDERS = ConcurrentHashMap.newKeySet();

  private final boolean hidesEnvironment;
  private int readings;

  Inventor(boolean hidesEnvironment) {
    super(Collections.emptyList());
    this.hidesEnvironment = hidesEnvironment;
    add(new Answer(Kind.RANDOM, Player.SEED, SEED));
    add(new Answer(Kind.SLEEP, "", null));
    add(new Answer(Kind.INPUT, "", ""));
  }

  /** The probes know, which spares a stack trace for each answer. */
  @Override
  protected boolean inStaticInitializer() {
    return Trace.isTraced() ? Trace.isInitializing() : super.inStaticInitializer();
  }

  @Override
  public void takingInput() {
    Stream.of(new Throwable().getStackTrace())
        .filter(frame -> frame.getMethodName().equals("<clinit>"))
        .forEach(frame -> INPUT_HOLDERS.add(frame.getClassName()));
  }

  @Override
  public synchronized @Nullable Object answer(Kind kind, String key, @Nullable Object live) {
    if (kind == Kind.CLOCK || kind == Kind.NANO_TIME) {
      if (!plays(kind)) {
        add(new Answer(kind, "", kind == Kind.CLOCK ? INSTANT : (Object) 1_000_000_000L));
      }
      if (++readings > PATIENCE) {
        super.answer(Kind.SLEEP, "", TimeUnit.MILLISECONDS.toNanos(1));
      }
    }
    boolean isHidden = kind == Kind.ENV && hidesEnvironment;
    return super.answer(kind, key, isHidden ? Host.getBuildSettings().variables.get(key) : live);
  }
}
