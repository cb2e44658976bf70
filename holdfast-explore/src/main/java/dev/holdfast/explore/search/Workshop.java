package dev.holdfast.explore.search;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.explore.build.Catalog;
import dev.holdfast.explore.build.ProgramIndex;
import dev.holdfast.worker.carve.HardCodedSecrets;
import dev.holdfast.worker.mutate.MutantProbes;
import dev.holdfast.worker.mutate.Sharpener;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.observe.Observer;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.trace.Addition;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Detail;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.MatchProbes;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the searches of one worker share: the loaded program, and the means to run and pin it. */
public final class Workshop {
  public final Job job;
  public final Rules rules;
  public final Lab lab;
  public final Consumer<Message> controller;

  final ProgramIndex index;
  final Brief brief;
  final Set<String> banned;
  final Observer observer;
  final Sharpener sharpener;
  final Tracker tracker;

  private Predicate<String> holdsSecret = text -> false;
  private Predicate<String> holdsHardCodedSecret = text -> false;
  HardCodedSecrets hardCodedSecrets;

  /**
   * @param banned Class#method of those that must not be called
   * @param additions further probes for the loaded program
   */
  public Workshop(
      Job job, Brief brief, Set<String> banned, Consumer<Message> controller, Addition... additions)
      throws IOException {
    this.job = job;
    this.brief = brief;
    this.banned = banned;
    this.controller = controller;
    rules = Rules.parse(job.rules);
    hardCodedSecrets = new HardCodedSecrets(rules);

    ClassPath classPath = new ClassPath(job.classPath);
    Instrumenter probes = new Instrumenter(Detail.STATE, rules::includesClass);
    probes.adding(new MatchProbes());
    Arrays.stream(additions).forEach(probes::adding);
    lab = new Lab(classPath, brief.huntsMutants ? probes.adding(MutantProbes.ADDITION) : probes);

    lab.loader().setDefaultAssertionStatus(true);
    index = new ProgramIndex(classPath, brief.classNames);
    observer =
        new Observer(lab, text -> holdsSecret.test(text), rules.assertsLogs())
            .neverAssertingPrivateState();
    sharpener = new Sharpener(lab, observer);
    tracker = new Tracker(lab);
  }

  /** Has no test assert a text that passes this test, or that holds a hard-coded secret. */
  public void keepOut(Predicate<String> secrets) {
    holdsSecret = secrets.or(holdsHardCodedSecret);
  }

  /** Keeps these out of tests and crashes. Call it before {@link #keepOut}. */
  public void setHardCodedSecrets(HardCodedSecrets secrets) {
    hardCodedSecrets = secrets;
    holdsHardCodedSecret = secrets.createSecretTest();
  }

  boolean holdsHardCodedSecret(Draft draft) {
    return Stream.concat(
            draft.statements.stream().map(statement -> statement.text),
            draft.resources.values().stream().map(bytes -> new String(bytes, ISO_8859_1)))
        .anyMatch(holdsHardCodedSecret);
  }

  /** Class#method of the call that the search is in, if any. Any thread may ask. */
  public @Nullable String runningCall() {
    Op op = tracker.unfinished();
    return op instanceof Invoke ? Catalog.labelOf((Invoke) op) : null;
  }
}
