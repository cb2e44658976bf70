package dev.holdfast.agent.capture;

import dev.holdfast.agent.jvm.WorkTime;
import dev.holdfast.agent.probe.Transformer;
import dev.holdfast.agent.recording.Capture;
import dev.holdfast.agent.recording.Counts;
import dev.holdfast.agent.recording.Launch;
import dev.holdfast.agent.recording.MethodCoverage;
import dev.holdfast.agent.recording.RecordingWriter;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.tape.Hub;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one way to the recording. It masks secrets, and hands each record to the operating system at
 * once, so that a killed run loses nothing.
 */
public final class Journal implements Transformer.Findings {
  private static final int MAX_FAILURES = 200;

  /** Keeps rewriting to 2% of the time of a long run. */
  private static final int REWRITE_INTERVAL_FACTOR = 50;

  private final RecordingWriter writer;
  private final Masking masking;
  private final Launch launch;
  private final Counts counts = new Counts();
  private final Set<String> noted = new HashSet<>();
  private final long startNanos = System.nanoTime();
  private volatile @Nullable MainRun main;

  /** How many secrets were known when the file's oldest record was masked. */
  private int knownCountOfFile;

  private long nextRewriteNanos = startNanos;
  private int failures;
  private boolean changed;
  private boolean mainEnded;
  private boolean finished;
  private volatile boolean closed;

  public Journal(RecordingWriter writer, Launch launch, Rules rules) {
    this.writer = writer;
    this.launch = launch;
    masking = new Masking(rules);
    knownCountOfFile = masking.getKnownCount();
    masking.maskOptions(launch);
    writer.launch(launch);
    writer.rules(rules);
    flush();
  }

  public synchronized void mainStarted(String mainClass, String @Nullable [] arguments) {
    if (main == null) {
      MainRun started = new MainRun(mainClass);
      main = started;
      Hub.use(started.noting);
      launch.mainClass = mainClass;
      if (arguments != null) {
        launch.arguments.addAll(Arrays.asList(arguments));
        masking.maskArguments(launch);
      }
      writer.launch(launch);
      flush();
    }
  }

  @Override
  public synchronized void rules(Rules rules) {
    writer.rules(rules);
    flush();
  }

  @Override
  public synchronized void listening() {
    launch.listened = true;
    writer.launch(launch);
    flush();
  }

  @Override
  public synchronized void codeSource(String url) {
    if (noted.add(url)) {
      writer.codeSources(Collections.singleton(url));
      flush();
    }
  }

  @Override
  public synchronized void includedClass(String name) {
    if (noted.add(name)) {
      writer.classes(Collections.singleton(name));
      flush();
    }
  }

  @Override
  public synchronized void failure(String line) {
    if (failures < MAX_FAILURES && noted.add(line)) {
      failures++;
      writer.failures(Collections.singleton(line));
      flush();
    }
  }

  /** Notes a fault of the agent's own. Its message is left out, since it may quote a secret. */
  public void fault(Throwable fault) {
    if (fault instanceof VirtualMachineError) {
      // The program has run out of stack or memory, and there is none for noting it either.
      return;
    }
    StackTraceElement[] trace = fault.getStackTrace();
    synchronized (this) {
      counts.faults++;
      changed = true;
      failure(
          "a capture failed with "
              + fault.getClass().getName()
              + (trace.length > 0 ? " at " + trace[0] : ""));
    }
  }

  /** Returns the number of bytes written: none if the capture does not fit. */
  int keep(Capture capture, @Nullable String[] parameterNames) {
    int knownCount = masking.getKnownCount();
    masking.mask(capture, parameterNames);
    synchronized (this) {
      knownCountOfFile = Math.min(knownCountOfFile, knownCount);
      capture.onMainThread = ownMain() != null;
      long before = writer.size();
      counts.captures += writer.capture(capture) ? 1 : 0;
      changed = true;
      closed |= writer.isFull();
      flush();
      int size = (int) (writer.size() - before);
      if (finished) {
        maskEarlierRecords(true);
      }
      return size;
    }
  }

  synchronized void addCoverage(Collection<MethodCoverage> methods) {
    for (MethodCoverage method : methods) {
      writer.addCoverage(method);
    }
    changed = true;
    flush();
  }

  /** Main's run, if this is its thread. */
  @Nullable MainRun ownMain() {
    MainRun run = main;
    return run != null && run.thread == Thread.currentThread() ? run : null;
  }

  synchronized void countTooLarge() {
    counts.tooLarge++;
    changed = true;
  }

  synchronized void countRace() {
    counts.races++;
    changed = true;
  }

  /** Whether the file is full or cannot be written. */
  boolean isClosed() {
    return closed;
  }

  /** Writes the counts if they changed, or in any case if {@code always}. */
  public synchronized void progress(boolean always) {
    MainRun run = main;
    if (!mainEnded && run != null && !run.thread.isAlive()) {
      mainEnded = true;
      writeMainAnswers(run);
    }
    maskEarlierRecords(always);
    if (changed || always) {
      changed = false;
      counts.secretsReplaced = masking.replacements();
      long elapsedMillis = (System.nanoTime() - startNanos) / 1_000_000;
      writer.progress(
          counts, elapsedMillis, WorkTime.getMillis(elapsedMillis), mainEnded, finished);
      flush();
    }
  }

  /** The file stays open: the program's own shutdown hooks may still add captures. */
  public synchronized void finish() {
    finished = true;
    MainRun run = main;
    if (!mainEnded && run != null) {
      // A main that a signal interrupts is replayed in part, and needs its answers too.
      mainEnded = run.isInExit() || !run.thread.isAlive();
      writeMainAnswers(run);
    }
    progress(true);
  }

  private void writeMainAnswers(MainRun run) {
    changed = true;
    Capture answers = run.answers();
    if (answers != null) {
      masking.mask(answers, new String[0]);
      if (masking.hasForgotten()) {
        // An input file may hold secrets that are not followed any more. A replay reads it again.
        return;
      }
      launch.masked |= answers.masked;
      writer.launch(launch);
      writer.mainAnswers(answers);
    }
  }

  /** A secret's name may be seen only after its value was written under none. */
  private void maskEarlierRecords(boolean isUrgent) {
    int knownCount = masking.getKnownCount();
    long start = System.nanoTime();
    if (knownCount == knownCountOfFile || (!isUrgent && start - nextRewriteNanos < 0)) {
      return;
    }
    knownCountOfFile = knownCount;
    changed = true;
    masking.edit(launch);
    try {
      writer.rewrite(masking);
    } catch (IOException e) {
      failure("secrets in earlier captures could not be masked: " + e);
    }
    nextRewriteNanos = start + (System.nanoTime() - start) * REWRITE_INTERVAL_FACTOR;
  }

  void learnSecret(String name, Object value) {
    masking.learn(name, value);
  }

  private void flush() {
    try {
      writer.flush();
    } catch (IOException e) {
      closed = true;
    }
  }
}
