package dev.holdfast.core.pipeline;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Interrupts;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.facts.Facts;
import dev.holdfast.core.layout.Layout;
import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.program.ClassFiles;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.project.Fingerprint;
import dev.holdfast.core.project.TestLibrary;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.select.Coverage;
import dev.holdfast.core.select.Offers;
import dev.holdfast.core.select.Selection;
import dev.holdfast.core.shard.Shard;
import dev.holdfast.core.shard.ShardSet;
import dev.holdfast.core.shard.Split;
import dev.holdfast.core.verify.Failure;
import dev.holdfast.core.verify.TestTarget;
import dev.holdfast.core.verify.Verifier;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.UnitFailed;
import dev.holdfast.core.workers.WorkerPool;
import dev.holdfast.core.write.Conflict;
import dev.holdfast.core.write.PinnedTests;
import dev.holdfast.core.write.TestFolder;
import dev.holdfast.worker.guard.FileTrees;
import dev.holdfast.worker.protocol.BuildSettings;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs workers that offer drafts, and writes the best of those as tests. Use one once, while
 * holding the work folder's {@link #LOCK}.
 */
public final class Pipeline {
  public static final String LOCK = "tests";

  /** What verifying takes on two cores, with a margin: starting the compiler and the JVMs... */
  private static final long VERIFYING_MILLIS = 6000;

  /** ...and compiling and running each draft that may be chosen. */
  private static final long VERIFYING_MILLIS_A_DRAFT = 5;

  private final Installation installation;
  private final WorkFolder work;
  private final Program program;
  private final Rules rules;
  private final Output output;
  private final Effort effort;
  private final WorkerPool pool;
  private final Router router;

  private final Map<Destination, Inbox> inboxes = new LinkedHashMap<>();
  private final Fingerprint inputs = new Fingerprint();
  private final Summary summary;
  private Memory memory = new Memory() {};
  private int drafts;
  private volatile boolean interrupted;

  /** What has been gathered for one destination. */
  private record Inbox(Offers offers, FactKeeper facts) {}

  public Pipeline(
      Installation installation,
      WorkFolder work,
      Program program,
      Rules rules,
      Output output,
      Effort effort)
      throws IOException {
    this.installation = installation;
    this.work = work;
    this.program = program;
    this.rules = rules;
    this.output = output;
    this.effort = effort;
    int jobs = Math.max(effort.jobs(), frameworks().size());
    pool = new WorkerPool(installation, work.emptyFolder("workers"), jobs);
    summary = new Summary();
    router = new Router(output, program, work);
    for (Destination destination : output.destinations()) {
      inboxes.put(
          destination, new Inbox(new Offers(), new FactKeeper(programOf(destination), rules)));
    }
  }

  /** The program as the tests of a destination will see it. */
  public Program programOf(Destination destination) {
    return router.programOf(destination);
  }

  public Optional<Destination> destinationOf(String className) {
    return router.destinationOf(className);
  }

  public void remember(Memory kept) {
    memory = kept;
  }

  /** Names a file that all the shards of a run must have in common. */
  public void dependOn(Path file) throws IOException {
    inputs.add(Long.toString(Fingerprint.of(file)));
  }

  /**
   * A task for the whole program, shared among the workers and the machines by its job's shard.
   *
   * @param deadline when they must wind up; they are stopped sooner if they offer more than the
   *     rest of the budget can verify
   */
  public List<Assignment> assign(Task task, long deadline) {
    int workers = pool.jobs() / frameworks().size();
    List<Assignment> assignments = new ArrayList<>();
    for (Framework framework : frameworks()) {
      for (int worker = 0; worker < workers; worker++) {
        assignments.add(
            assign(
                task, program, framework, effort.split().shard().part(worker, workers), deadline));
      }
    }
    return assignments;
  }

  /** One worker's part of a task. */
  public Assignment assign(
      Task task, Program seen, Framework framework, Shard part, long deadline) {
    Job job = new Job(task);
    seen.classPath().forEach(entry -> job.classPath.add(entry.toString()));
    job.closedPackages.addAll(seen.classes().closedPackages());
    job.rules = rules.toText();
    job.framework = framework;
    job.buildSettings = getBuildSettings(seen);
    job.seed = effort.seed();
    job.shard = part.index();
    job.shards = part.count();
    job.deadline = deadline;
    return new Assignment(seen.jvm(), job, seen.jvmOptions(), List.of());
  }

  /** The settings of the modules that see the program so; of all modules for the whole program. */
  public BuildSettings getBuildSettings(Program seen) {
    return BuildSettings.intersect(
        output.destinations().stream()
            .filter(each -> seen.equals(program) || seen.equals(programOf(each)))
            .map(each -> each.getBuildSettings(rules, output.newDependencies()))
            .toList());
  }

  /** Until it is closed, Ctrl-C winds up. */
  public Interrupts windingUpOnInterrupt(Progress progress) {
    return Interrupts.run(
        () -> {
          progress.say("Finishing with the tests found so far. Interrupt again to give them up.");
          interrupted = true;
          windUp();
        });
  }

  /** Cuts the workers short. What they have offered is still verified and written. */
  public void windUp() {
    pool.stop();
  }

  /**
   * @param listener also gets each of the workers' messages
   */
  public Summary run(List<Assignment> assignments, Consumer<Message> listener, Progress progress)
      throws IOException {
    Consumer<Message> taker = message -> listener.accept(take(message, progress));
    if (effort.split() instanceof Split.Part part) {
      runShard(part, assignments, taker);
    } else {
      if (effort.split() instanceof Split.Merge merge) {
        takeShards(merge.set(), taker);
      } else {
        runWorkers(assignments, taker);
      }
      deliverAll(progress);
    }
    progress.close();
    return summary;
  }

  private List<Framework> frameworks() {
    return output.destinations().stream().map(Destination::framework).distinct().toList();
  }

  private void runWorkers(List<Assignment> assignments, Consumer<Message> taker) {
    memory.recalled().forEach(taker);
    pool.run(
        assignments,
        (assignment, message) -> {
          if (router.wants(message, assignment.job().framework)) {
            memory.hear(assignment, message);
            taker.accept(message);
          }
        });
    if (!interrupted) {
      memory.complete();
    }
  }

  private void runShard(Split.Part part, List<Assignment> assignments, Consumer<Message> taker)
      throws IOException {
    long fingerprint = fingerprint();
    String outcome = "was already done";
    if (!part.isDone(work, fingerprint)) {
      List<Message> messages = new ArrayList<>();
      runWorkers(assignments, taker.andThen(messages::add));
      messages.removeIf(Message.Started.class::isInstance);
      part.store(work, fingerprint, !pool.isStopped(), messages);
      outcome = "drafted " + drafts + " tests";
    }
    summary.stored =
        "Shard %s %s: %s. `holdfast merge` writes the tests of all shards."
            .formatted(part.shard(), outcome, part.fileIn(work));
  }

  private void takeShards(ShardSet set, Consumer<Message> taker) throws IOException {
    if (set.first().inputs() != fingerprint()) {
      throw new BadInput(
          "The shards were made from other classes, recordings or settings than are here.",
          "Merge in a checkout like theirs, or run the shards again.");
    }
    set.items(Message.class).forEach(taker);
    set.shards().stream()
        .filter(each -> !each.finished())
        .forEach(
            each ->
                summary.note(
                    "Shard " + each.shard() + " was interrupted. What it had found was used."));
  }

  /** Of what decides the drafts. No path plays a part, since each machine may have its own. */
  private long fingerprint() throws IOException {
    inputs.add(effort.split().words().toString()).add(rules.toText());
    try (ClassFiles files = new ClassFiles(program.classes())) {
      for (String name :
          program.classes().names().stream().filter(rules::includesClass).sorted().toList()) {
        inputs.add(files.read(name));
      }
    }
    return inputs.value();
  }

  /** Each destination gets a share of the time left, by its share of the drafts left. */
  private void deliverAll(Progress progress) throws IOException {
    int left = drafts;
    for (Map.Entry<Destination, Inbox> entry : inboxes.entrySet()) {
      int size = entry.getValue().offers().size();
      if (size > 0 || inboxes.size() == 1) {
        long millis = Math.max(0, effort.budget().millisLeft());
        Budget share =
            inboxes.size() == 1
                ? effort.budget()
                : Budget.fromNow(Duration.ofMillis(millis * size / left));
        deliver(entry.getKey(), entry.getValue(), share, progress);
        left -= size;
      }
    }
  }

  private void deliver(Destination destination, Inbox inbox, Budget budget, Progress progress)
      throws IOException {
    TestFolder tests = destination.folder();
    Program seen = programOf(destination);
    Selection selection = selectionOfWhatIsNew(inbox, tests);
    Path folder = work.emptyFolder("verify");
    TestTarget target =
        new TestTarget(
            seen, destination.framework(), destination.bed(), List.of(tests.resources()), rules);
    Verifier verifier = new Verifier(installation, target, folder, effort.jobs(), effort.seed());
    Layout layout =
        new Layout(
            destination.framework(),
            seen.classes().names()::contains,
            tests::sourceOf,
            destination.chooseIsolation());
    List<TestSource> sources =
        new Rounds(selection, layout, verifier, destination, summary, progress)
            .untilAllPass(budget);
    seen.jvm().describeIfUntested().ifPresent(summary::note);
    selection.chosen().forEach(test -> summary.keep(test.draft()));
    summary.wrote(destination, sources, tests.write(sources));
    inbox.facts().save(sources, tests, summary, new Facts(work));
    FileTrees.delete(folder);
  }

  private void offer(Draft draft, Destination destination) {
    List<TestLibrary> missing =
        output.newDependencies()
            ? List.of()
            : destination.missing(
                TestLibrary.neededBy(new Candidate(draft).text(), destination.framework()));
    if (destination.losesDataOf(new Candidate(draft))) {
      summary.drop(
          DropReason.DATA_FILE_ALTERED, draft.method, String.join(", ", draft.resources.keySet()));
    } else if (missing.isEmpty()) {
      Objects.requireNonNull(inboxes.get(destination)).offers().add(draft);
      drafts = inboxes.values().stream().mapToInt(inbox -> inbox.offers().size()).sum();
    } else {
      summary.drop(DropReason.NOT_IN_MODULE, draft.method, missing.get(0).coordinates());
    }
  }

  private Message take(Message message, Progress progress) {
    inboxes.values().forEach(inbox -> inbox.facts().take(message));
    if (message instanceof Draft draft) {
      destinationOf(draft.testedClass).ifPresent(destination -> offer(draft, destination));
      keepTimeForVerifying();
    } else if (message instanceof Message.Started started) {
      progress.show("Drafted " + drafts + " tests: " + started.activity);
    } else if (message instanceof Message.Reached reached) {
      summary.reach(reached.branches);
    } else if (message instanceof Message.Dropped dropped) {
      summary.drop(dropped.reason, dropped.method, dropped.detail);
    } else if (message instanceof Message.Masked masked) {
      summary.replacedSecrets(masked.count);
    } else if (message instanceof Message.Note note) {
      summary.note(note.text);
    } else if (message instanceof UnitFailed lost) {
      summary.drop(Failure.reasonFor(lost), lost.started().activity, lost.detail());
    }
    return message;
  }

  private void keepTimeForVerifying() {
    long needed = VERIFYING_MILLIS + VERIFYING_MILLIS_A_DRAFT * drafts;
    long half = effort.budget().length().toMillis() / 2;
    if (effort.split() instanceof Split.Whole
        && effort.budget().millisLeft() < Math.min(needed, half)) {
      windUp();
    }
  }

  private Selection selectionOfWhatIsNew(Inbox inbox, TestFolder folder) {
    List<Candidate> fresh = new ArrayList<>();
    List<Coverage> pinned = new ArrayList<>();
    Set<String> changed = new HashSet<>();
    for (Candidate test : inbox.offers().candidates()) {
      PinnedTests existing = folder.pinnedBeside(test);
      Optional<Conflict> conflict = existing.conflictWith(test);
      if (conflict.isPresent()) {
        // No other test may pin the changed behaviour in its place.
        pinned.add(Coverage.of(test.draft()));
        summary.conflict(conflict.get());
        summary.addTestedMethods(test.draft());
        changed.add(test.draft().testedClass);
      } else if (existing.contains(test)) {
        pinned.add(Coverage.of(test.draft()));
        summary.alreadyPinned(test);
        existing.testLike(test).ifPresent(id -> inbox.facts().pinnedBy(id, test));
      } else if (test.has(Draft.Trait.DIVERGED)) {
        summary.drop(DropReason.DISAGREES, test.draft().method, "its replay took another path");
      } else if (folder.hasOtherDataFor(test)) {
        String detail =
            "A data file of its name has been edited: " + test.draft().resources.keySet();
        summary.drop(DropReason.DISAGREES, test.draft().method, detail);
      } else {
        fresh.add(test);
      }
    }
    // A variation might pin the very change that is yet to be accepted.
    fresh.removeIf(
        test -> test.has(Draft.Trait.VARIED) && changed.contains(test.draft().testedClass));
    Map<String, Integer> caps = new HashMap<>();
    return new Selection(fresh, pinned, method -> caps.computeIfAbsent(method, this::mostTests));
  }

  private int mostTests(String method) {
    int hash = method.indexOf('#');
    return rules.forMethod(method.substring(0, hash), method.substring(hash + 1)).maxTests;
  }
}
