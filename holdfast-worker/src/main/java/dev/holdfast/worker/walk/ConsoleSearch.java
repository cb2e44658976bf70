package dev.holdfast.worker.walk;

import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.trace.Sites;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Types to a program, and goes on from the sessions that reached new code. */
final class ConsoleSearch {
  private static final int MOST_UNTRIED = 5000;
  private static final int LONGEST_SESSION = 300;
  private static final int MOST_NAMED = 5;
  private static final int CONFIRMATIONS = 2;

  /** The first few sessions to reach a slot are all kept. */
  private static final double RARE = 0.2;

  private final ConsoleProgram program;
  private final ConsoleTask task;
  private final Consumer<Message> controller;
  private final Dice dice;
  private final Typist typist;
  private final List<ConsoleProgram.Ending> kept = new ArrayList<>();
  private final Map<Integer, Integer> sessionsBySlot = new HashMap<>();
  private final Deque<Session> untried = new ArrayDeque<>();
  private final Set<String> comparisons = new HashSet<>();
  private final Set<String> failures = new HashSet<>();
  private final Set<String> denials = new HashSet<>();
  private final BitSet repeats = new BitSet();
  private long steps;
  private long sessions;
  private long lastReport;
  private boolean hasReadInput;

  ConsoleSearch(ConsoleProgram program, ConsoleTask task, long seed, Consumer<Message> controller) {
    this.program = program;
    this.task = task;
    this.controller = controller;
    dice = new Dice(seed);
    typist = new Typist(dice, task.suggestions, program.constants);
  }

  void run() throws IOException, ReflectiveOperationException {
    do {
      Session start = nextStart();
      int more = dice.between(0, dice.chance(0.1) ? 60 : 12);
      ConsoleProgram.Ending ending =
          program.run(start, typist, Math.min(LONGEST_SESSION, start.lines.size() + more));
      sessions++;
      steps += Math.max(1, ending.turns.size() - start.lines.size());
      if (ending.denial == null) {
        hasReadInput |= !ending.turns.isEmpty();
        learnFrom(ending);
      } else if (denials.size() < 5 && denials.add(ending.denial)) {
        controller.accept(
            new Message.Note(
                "The program was not allowed to " + ending.denial + "; such runs are left out."));
      }
      if (ending.failure != null && failures.add(ending.failure.key())) {
        examine(ending.session, ending.failure);
      }
      report(false);
    } while (steps < task.mostSteps
        && System.currentTimeMillis() < task.searchUntil
        && !Host.stopRequested());
    report(true);
    if (!hasReadInput && failures.isEmpty()) {
      controller.accept(
          new ConsoleTask.Inconclusive(
              "No run read a line from System.in and ended within the sandbox. Check the"
                  + " program's arguments, and fixtures under [walk]."));
    }
    controller.accept(new Message.Visited(Sites.stableIds(program.reached)));
    List<String> unfinished = program.unfinishedMethods();
    if (!unfinished.isEmpty()) {
      String named =
          String.join(", ", unfinished.subList(0, Math.min(unfinished.size(), MOST_NAMED)));
      controller.accept(
          new Message.Note(
              "Branches were not reached in "
                  + named
                  + (unfinished.size() > MOST_NAMED ? " and more." : ".")));
    }
  }

  private Session nextStart() {
    if (!untried.isEmpty() && dice.chance(0.7)) {
      return untried.pop();
    }
    ConsoleProgram.Ending known =
        dice.chance(0.1) ? null : dice.weighted(kept, this::rarity).orElse(null);
    if (known == null || known.turns.isEmpty()) {
      return new Session(dice.random().nextLong(), Collections.emptyList());
    }
    int turn = dice.between(0, known.turns.size() - 1);
    List<String> variants = new ArrayList<>(known.turns.get(turn).variants.values());
    if (!variants.isEmpty() && dice.chance(0.5)) {
      return known.session.branching(turn, typist.anyUntyped(variants).orElse(dice.any(variants)));
    }
    // A line that did something may do something else when it comes sooner, or a second time.
    if (dice.chance(0.4)) {
      return known.session.branching(dice.between(0, turn), known.turns.get(turn).line);
    }
    return new Session(known.session.seed, known.session.lines.subList(0, turn + 1));
  }

  private void learnFrom(ConsoleProgram.Ending ending) {
    int knownSlots = program.reached.cardinality();
    int knownRepeats = repeats.cardinality();
    program.reached.or(ending.reached);
    repeats.or(ending.repeats);
    boolean foundNew = program.reached.cardinality() > knownSlots;
    ending.reached.stream().forEach(slot -> sessionsBySlot.merge(slot, 1, Integer::sum));
    if (foundNew || repeats.cardinality() > knownRepeats || rarity(ending) >= RARE) {
      kept.add(ending);
    }
    for (int i = 0; i < ending.turns.size(); i++) {
      Turn turn = ending.turns.get(i);
      typist.learn(turn, foundNew);
      for (Map.Entry<String, String> variant : turn.variants.entrySet()) {
        if (untried.size() < MOST_UNTRIED && comparisons.add(turn.prompt + variant.getKey())) {
          untried.push(ending.session.branching(i, variant.getValue()));
        }
      }
    }
  }

  /** Near 1 for a session that reached code which few others have. */
  private double rarity(ConsoleProgram.Ending ending) {
    return ending.reached.stream()
        .mapToDouble(slot -> 1.0 / sessionsBySlot.getOrDefault(slot, 1))
        .max()
        .orElse(0);
  }

  private void examine(Session session, Failure failure) {
    StepShrinker<String> shrinker =
        new StepShrinker<>(
            session.lines,
            lines ->
                repeat(new Session(session.seed, lines), failure)
                    .map(ending -> ending.session.lines),
            () -> !Host.stopRequested());
    shrinker.removeSteps((first, second) -> true);
    shrinker.simplifySteps(
        line -> line.contains(" ") ? line.substring(0, line.lastIndexOf(' ')) : line);
    Session shortest = new Session(session.seed, shrinker.best());
    Optional<ConsoleProgram.Ending> last = repeat(shortest, failure);
    for (int run = 1; run < CONFIRMATIONS && last.isPresent(); run++) {
      last = repeat(shortest, failure);
    }
    controller.accept(
        last.<Message>map(ConsoleTask.Ended::new)
            .orElse(
                new ConsoleTask.Inconclusive(
                    "Seen, but not again on a repeat: " + failure.message)));
  }

  private Optional<ConsoleProgram.Ending> repeat(Session session, Failure failure) {
    report(false);
    try {
      return Optional.of(program.run(session, null, 0))
          .filter(ending -> ending.failure != null && ending.failure.key().equals(failure.key()));
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Also shows the controller that the worker is alive. */
  private void report(boolean isLast) {
    if (isLast || System.currentTimeMillis() - lastReport > 200) {
      lastReport = System.currentTimeMillis();
      controller.accept(
          new ConsoleTask.Counts(steps, sessions, program.branchesReached(), program.branches()));
    }
  }
}
