package dev.holdfast.walk.console;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Interrupts;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.facts.WalkTrace;
import dev.holdfast.core.findings.Finding;
import dev.holdfast.core.findings.FindingsReport;
import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.UnitFailed;
import dev.holdfast.core.workers.WorkerPool;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import dev.holdfast.walk.Budget;
import dev.holdfast.walk.FindingFiles;
import dev.holdfast.walk.WalkSettings;
import dev.holdfast.worker.carve.HardCodedSecrets;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.walk.ConsoleTask;
import dev.holdfast.worker.walk.Failure;
import dev.holdfast.worker.walk.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Walks a console program in a guarded worker, or replays what such a walk found. */
public final class ConsoleWalk {
  private final List<String> words;
  private final JavaCommand command;
  private final Settings settings;
  private final WalkSettings walk;
  private final WorkFolder work;
  private final ClassIndex classes;
  private final ConsoleTask task;
  private final UnaryOperator<String> mask;
  private final List<String> includes;
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> inconclusiveReasons = new LinkedHashSet<>();

  public ConsoleWalk(List<String> words, List<String> includes, Settings settings)
      throws IOException {
    this.words = words;
    this.includes = includes;
    this.settings = settings;
    command = JavaCommand.parse(words);
    walk = WalkSettings.from(settings);
    work = WorkFolder.in(settings.folder());
    mask = SecretMasker.of(settings)::mask;
    ClassPathBuilder builder = new ClassPathBuilder(work);
    for (Path entry : command.classPath()) {
      builder.add(entry);
    }
    classes = builder.build().forRelease(command.jvm().feature());
    if (!classes.names().contains(command.mainClass())) {
      throw new BadInput(
          "The class path has no class " + command.mainClass() + ".",
          "Build the program, and run this from the folder that its command runs in.");
    }
    task = new ConsoleTask(command.mainClass());
    task.arguments.addAll(command.arguments());
    task.suggestions.addAll(walk.inputs());
    include();
    readFixtures();
  }

  public FindingsReport run(Budget budget, long seed, Progress progress) throws IOException {
    task.mostSteps = budget.mostSteps();
    task.searchUntil = budget.searchUntil();
    Job job = new Job(task);
    job.seed = seed;
    job.deadline = budget.shrinkUntil();
    List<Finding> findings = new ArrayList<>();
    Map<String, Long> summary = new LinkedHashMap<>();
    Stream.of("findings", "steps", "walks", "branches", "branchesReached")
        .forEach(name -> summary.put(name, 0L));
    WalkTrace.Keeper trace = new WalkTrace.Keeper(classes, task.included::contains);
    runJob(
        job,
        message -> {
          trace.take(message);
          if (message instanceof ConsoleTask.Ended ended
              && ended.failure != null
              && !walk.ignores(ended.failure.message)) {
            findings.add(save(ended, ended.failure));
          } else if (message instanceof ConsoleTask.Counts counts) {
            summary.putAll(
                Map.of(
                    "steps",
                    counts.steps,
                    "walks",
                    counts.sessions,
                    "branches",
                    counts.branches,
                    "branchesReached",
                    counts.branchesReached));
            progress.show(
                "Lines: "
                    + counts.steps
                    + ", branches: "
                    + counts.branchesReached
                    + " of "
                    + counts.branches
                    + ", findings: "
                    + findings.size());
          }
        });
    trace.save(command.mainClass(), work);
    summary.put("findings", (long) findings.size());
    if (summary.getOrDefault("walks", 0L) == 0 && findings.isEmpty()) {
      inconclusiveReasons.add("No run of the program ended. Increase --budget.");
    }
    return new FindingsReport(
        summary, findings, List.copyOf(notes), List.copyOf(inconclusiveReasons));
  }

  /** Types a finding's lines again. */
  public static Result replay(ReplayFile file, Settings settings) throws IOException {
    ConsoleFinding finding = file.body(ConsoleFinding.class);
    ConsoleWalk again = new ConsoleWalk(finding.command(), finding.includes(), settings);
    again.task.replay = new Session(finding.seed(), finding.lines());
    List<ConsoleTask.Ended> endings = new ArrayList<>();
    again.runJob(
        new Job(again.task),
        message -> {
          if (message instanceof ConsoleTask.Ended ended) {
            endings.add(ended);
          }
        });
    Result passed = Result.of(List.of(), String.valueOf(file.path().getFileName()), Verdict.PASS);
    if (endings.isEmpty()) {
      again.notes.addAll(again.inconclusiveReasons);
      return passed.withVerdict(Verdict.SKIP).withMessage(String.join(" ", again.notes));
    }
    Failure failure = endings.get(0).failure;
    if (failure == null) {
      return again
          .findDivergence(finding, endings.get(0))
          .map(
              reason ->
                  passed.withVerdict(Verdict.SKIP).withMessage(reason + " Walk the program again."))
          .orElseGet(() -> passed.withMessage("No longer happens: " + finding.message()));
    }
    String changed =
        failure.identity.equals(finding.identity()) ? "" : "It now fails in another way. ";
    return passed
        .withVerdict(Verdict.FAIL)
        .withMessage(changed + again.mask.apply(failure.message))
        .withDetail(String.join("\n", finding.instructions()));
  }

  /** Why the replayed lines did not do what they did when the fault was found. */
  private Optional<String> findDivergence(ConsoleFinding finding, ConsoleTask.Ended ended) {
    int readCount = ended.session.lines.size();
    return readCount < finding.lines().size()
        ? Optional.of(
            "The program ended after it had read %d of the %d lines."
                .formatted(readCount, finding.lines().size()))
        : Prompts.findMismatch(finding.prompts(), extractPrompts(ended));
  }

  private List<String> extractPrompts(ConsoleTask.Ended ended) {
    return ended.outputs.stream().map(Prompts::extractPrompt).map(mask).toList();
  }

  /** The classes that the patterns name, or else the package of the main class. */
  private void include() {
    String main = command.mainClass();
    String prefix = main.substring(0, main.lastIndexOf('.') + 1);
    Predicate<String> isIncluded =
        includes.isEmpty() && settings.record().include().isEmpty()
            ? name -> prefix.isEmpty() ? !name.contains(".") : name.startsWith(prefix)
            : settings.rules(includes, List.of())::includesClass;
    classes.names().stream().filter(isIncluded).forEach(task.included::add);
    if (task.included.isEmpty()) {
      throw new BadInput(
          "No class of the program is included.", "Give --include one of its packages.");
    }
  }

  private void readFixtures() throws IOException {
    for (Path fixture : walk.fixtures()) {
      if (!Files.exists(fixture) || !fixture.normalize().startsWith(settings.folder())) {
        throw settings.reject(
            "/walk/fixtures",
            fixture + " is not in the project's folder.",
            "Name files and folders inside it.");
      }
      try (Stream<Path> files = Files.walk(fixture.normalize())) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          task.fixtures.put(
              settings.folder().relativize(file).toString(), Files.readAllBytes(file));
        }
      }
    }
  }

  private void runJob(Job job, Consumer<Message> listener) throws IOException {
    classes.classPath().forEach(entry -> job.classPath.add(entry.toString()));
    Rules rules = settings.rules(includes, List.of());
    job.rules = rules.toText();
    HardCodedSecrets secrets = new HardCodedSecrets(rules);
    secrets.scanClassPath(job.classPath, task.included::contains);
    SecretMasker.followHardCodedSecrets(secrets);
    WorkerPool pool = new WorkerPool(Installation.find(), work.folder("walk/workers"), 1);
    try (Interrupts ignored = Interrupts.run(pool::stop)) {
      pool.run(
          List.of(new Assignment(command.jvm(), job, command.options(), List.of())),
          (assignment, message) -> {
            if (message instanceof ConsoleTask.CannotStart cannot) {
              throw new BadInput(
                  "Cannot run " + command.mainClass() + ": " + cannot.reason,
                  "Name a class with a public static main(String[]), and a java that can load it.");
            } else if (message instanceof UnitFailed failed
                && failed.cause() == UnitFailed.Cause.OWN_FAULT) {
              throw new IllegalStateException(failed.detail());
            } else if (message instanceof UnitFailed failed) {
              inconclusiveReasons.add("The walk ended early. " + failed.detail());
            } else if (message instanceof ConsoleTask.Inconclusive inconclusive) {
              inconclusiveReasons.add(mask.apply(inconclusive.reason));
            } else if (message instanceof Message.Note note) {
              notes.add(mask.apply(note.text));
            }
            listener.accept(message);
          });
    }
  }

  private Finding save(ConsoleTask.Ended ended, Failure failure) {
    Session session = ended.session;
    String message = mask.apply(failure.message);
    ConsoleFinding finding =
        new ConsoleFinding(
            words,
            includes,
            message,
            failure.identity,
            session.seed,
            session.lines,
            extractPrompts(ended));
    Path file =
        FindingFiles.pathFor(
            work, failure.identity.replaceAll("\\w+\\.", ""), failure.key(), ".json");
    ReplayFile.write(file, ConsoleFinding.KIND, ConsoleFinding.VERSION, finding);
    return new Finding(message, finding.instructions(), file, null);
  }
}
