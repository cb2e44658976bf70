package dev.holdfast.worker.walk;

import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks a console program, or repeats one session of it. */
public final class ConsoleTask implements Task {
  private static final long serialVersionUID = 1L;
  private static final String UNIT = "walk";

  public final List<String> arguments = new ArrayList<>();

  /** The classes whose branches count. */
  public final Set<String> included = new TreeSet<>();

  public final List<String> suggestions = new ArrayList<>();

  /** The files that each session finds in its working folder, by relative path. */
  public final Map<String, byte[]> fixtures = new TreeMap<>();

  public long mostSteps = Long.MAX_VALUE;

  /** In epoch milliseconds. Shrinking may go on until the job's deadline. */
  public long searchUntil = Long.MAX_VALUE;

  /** The session to repeat, in place of a search. */
  public @Nullable Session replay;

  final String mainClass;

  /** How a session that is worth reporting ended. */
  public static final class Ended implements Message {
    private static final long serialVersionUID = 1L;
    public final Session session;
    public final @Nullable Failure failure;

    /** The end of what the program printed before it read each line. */
    public final List<String> outputs;

    Ended(ConsoleProgram.Ending ending) {
      session = ending.session;
      failure = ending.failure;
      outputs = new ArrayList<>(ending.outputs);
    }
  }

  /** How far the search has come. */
  public static final class Counts implements Message {
    private static final long serialVersionUID = 1L;
    public final long steps;
    public final long sessions;
    public final long branchesReached;
    public final long branches;

    Counts(long steps, long sessions, long branchesReached, long branches) {
      this.steps = steps;
      this.sessions = sessions;
      this.branchesReached = branchesReached;
      this.branches = branches;
    }
  }

  /** Why a search that found nothing has not shown that all is well. */
  public static final class Inconclusive implements Message {
    private static final long serialVersionUID = 1L;

    public final String reason;

    Inconclusive(String reason) {
      this.reason = reason;
    }
  }

  /** The main class could not be run at all. */
  public static final class CannotStart implements Message {
    private static final long serialVersionUID = 1L;
    public final String reason;

    CannotStart(String reason) {
      this.reason = reason;
    }
  }

  public ConsoleTask(String mainClass) {
    this.mainClass = mainClass;
  }

  @Override
  public void run(Job job, Consumer<Message> controller) throws Exception {
    if (job.skip.contains(UNIT)) {
      return;
    }
    controller.accept(new Message.Started(UNIT, mainClass, 3 * ConsoleProgram.SESSION_MILLIS));
    ConsoleProgram program = new ConsoleProgram(this, job.classPath);
    Guards.confineReads(Collections.emptyList());
    try {
      if (replay == null) {
        new ConsoleSearch(program, this, job.seed, controller).run();
        return;
      }
      ConsoleProgram.Ending ending = program.run(replay, null, 0);
      controller.accept(
          ending.denial == null
              ? new Ended(ending)
              : new Message.Note("The program was not allowed to " + ending.denial + "."));
    } catch (NoSuchMethodException | LinkageError e) {
      controller.accept(new CannotStart(e.toString()));
    }
  }
}
