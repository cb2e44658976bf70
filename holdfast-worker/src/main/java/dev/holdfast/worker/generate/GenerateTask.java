package dev.holdfast.worker.generate;

import dev.holdfast.agent.recording.Capture;
import dev.holdfast.agent.recording.Recording;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.secrets.Secrets;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.worker.carve.CaptureRoot;
import dev.holdfast.worker.carve.CarvedCall;
import dev.holdfast.worker.carve.ExpectedSlots;
import dev.holdfast.worker.carve.HardCodedSecrets;
import dev.holdfast.worker.carve.MainRoot;
import dev.holdfast.worker.carve.Masking;
import dev.holdfast.worker.carve.Replayer;
import dev.holdfast.worker.carve.ResourceSecrets;
import dev.holdfast.worker.carve.Root;
import dev.holdfast.worker.carve.WorkingDirectory;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.mutate.MutantProbes;
import dev.holdfast.worker.observe.Lab;
import dev.holdfast.worker.observe.Observer;
import dev.holdfast.worker.plan.Planner;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.Task;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Detail;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.Sites;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Replays recordings, and offers a test for each call in them that shows something new. */
public final class GenerateTask implements Task {
  private static final long serialVersionUID = 1L;
  private static final long MASKING_MILLIS = 120_000;

  private final ArrayList<String> recordingFiles;

  public GenerateTask(List<String> recordingFiles) {
    this.recordingFiles = new ArrayList<>(recordingFiles);
  }

  @Override
  public void run(Job job, Consumer<Message> controller) throws IOException {
    pin(job, controller);
  }

  /** Offers the tests, and tells what they do. */
  public Pinned pin(Job job, Consumer<Message> controller) throws IOException {
    Harvest harvest = harvest(job, controller);
    Lab lab =
        new Lab(
            harvest.classPath,
            new Instrumenter(Detail.STATE, harvest.rules::includesClass)
                .adding(MutantProbes.ADDITION));
    Planner planner = new Planner(lab, harvest.rules, harvest.classPath);
    Observer observer = new Observer(lab, harvest.holdsSecret, harvest.rules.assertsLogs());
    InjectedFields injectedFields = new InjectedFields(harvest.classPath);
    Map<String, Pinner> pinners = new TreeMap<>();
    for (CarvedCall call : harvest.calls) {
      pinners
          .computeIfAbsent(
              Types.outermost(call.pick.method.owner),
              name ->
                  new Pinner(
                      name, job, harvest.rules, lab, planner, observer, injectedFields, controller))
          .add(call);
    }
    // If the budget runs out, it should be on the few calls that take long.
    pinners.values().forEach(pinner -> pinner.draft(false));
    pinners.values().forEach(pinner -> pinner.draft(true));
    // Last, because it only improves tests that exist, and mutants may leave the lab in disorder.
    pinners.values().forEach(Pinner::sharpen);
    Samples.send(harvest.calls, harvest.masking, controller);
    Pinned pinned = new Pinned(harvest.holdsSecret, harvest.reached);
    pinners.forEach((name, pinner) -> pinned.byClass.put(name, pinner.open));
    return pinned;
  }

  Harvest harvest(Job job, Consumer<Message> controller) throws IOException {
    List<Recording> recordings = new ArrayList<>();
    for (String file : recordingFiles) {
      recordings.add(Recording.read(Paths.get(file)));
    }
    Rules rules = Rules.parse(job.rules);
    ClassPath classPath = new ClassPath(job.classPath);
    Replayer replayer = new Replayer(classPath, rules, job, controller);
    Replays replays = new Replays(job, controller, replayer);
    for (int i = 0; i < recordings.size(); i++) {
      Recording recording = recordings.get(i);
      replays.carveAll(
          recording,
          new ExpectedSlots(recording, classPath, rules::includesClass),
          WorkingDirectory.locate(
              recording.launch().workingFolder, getProjectDirectory(recordingFiles.get(i))),
          " of recording " + i);
      if (i == 0) {
        controller.accept(new Message.Visited(Sites.stableIds(replayer.reached())));
      }
    }
    controller.accept(new Message.Reached(Drafter.branchesIn(replayer.reached())));
    controller.accept(new Message.Entered(Drafter.entriesIn(replayer.reached())));
    controller.accept(replayer.getReport());
    Masking.relocate(replays.calls);
    Secrets secrets = ResourceSecrets.createSecrets(rules, job.classPath);
    Predicate<String> holdsSecret = text -> false;
    if (rules.masksSecrets()) {
      controller.accept(new Message.Started("secrets", "replacing secrets", MASKING_MILLIS));
      secrets.follow(HardCodedSecrets.findIn(job.classPath, rules).getVariables());
      Masking.apply(replays.calls, secrets, classPath);
      controller.accept(new Message.Masked(secrets.replacements()));
      holdsSecret = text -> !secrets.maskText(text).equals(text);
    }
    return new Harvest(
        rules,
        classPath,
        replays.calls,
        replayer.reached(),
        holdsSecret,
        rules.masksSecrets() ? secrets::mask : (name, value) -> value);
  }

  /** A recording lies in PROJECT/.holdfast/recordings. */
  private static Path getProjectDirectory(String recordingFile) {
    return Paths.get(recordingFile).toAbsolutePath().resolve("../../..").normalize();
  }

  /** The carved calls, with their secrets replaced. */
  static final class Harvest {
    final Rules rules;
    final ClassPath classPath;
    final List<CarvedCall> calls;
    final BitSet reached;
    final Predicate<String> holdsSecret;
    final BiFunction<@Nullable String, @Nullable Object, @Nullable Object> masking;

    Harvest(
        Rules rules,
        ClassPath classPath,
        List<CarvedCall> calls,
        BitSet reached,
        Predicate<String> holdsSecret,
        BiFunction<@Nullable String, @Nullable Object, @Nullable Object> masking) {
      this.masking = masking;
      this.rules = rules;
      this.classPath = classPath;
      this.calls = calls;
      this.reached = reached;
      this.holdsSecret = holdsSecret;
    }
  }

  /** The calls carved so far. A worker that replaces a lost one replays all but the fatal root. */
  private static final class Replays {
    final List<CarvedCall> calls = new ArrayList<>();

    private final Job job;
    private final Consumer<Message> controller;
    private final Replayer replayer;
    private final long deadline;

    Replays(Job job, Consumer<Message> controller, Replayer replayer) {
      this.job = job;
      this.controller = controller;
      this.replayer = replayer;
      long now = System.currentTimeMillis();
      deadline = now + (job.deadline - now) / 2;
    }

    void carveAll(
        Recording recording, ExpectedSlots expected, Path workingDirectory, String ofWhich) {
      Optional.ofNullable(MainRoot.findReplayLimit(recording))
          .ifPresent(replayer.getReport().mainReplayLimits::add);
      Root main = MainRoot.of(recording, expected, workingDirectory);
      boolean mainWasReplayed = main != null && carve(main, "main" + ofWhich);
      replayer.loadAfresh();
      List<Capture> captures = recording.captures();
      // Without its input, a replay of main takes another way.
      boolean mainWasTrue =
          mainWasReplayed
              && captures.stream()
                  .flatMap(capture -> capture.answers.stream())
                  .noneMatch(answer -> Answer.of(answer).kind == Answer.Kind.INPUT);
      // A replay can take other branches than the run and still end normally.
      Set<String> incompleteClasses = expected.findIncompleteClasses(replayer.getReachedSlotIds());
      for (int i = 0; i < captures.size(); i++) {
        Capture capture = captures.get(i);
        Root root = new CaptureRoot(capture, recording.launch());
        if (!(mainWasTrue && capture.onMainThread && replayer.mainCalled(root))
            || incompleteClasses.contains(capture.call.owner)) {
          carve(root, "capture " + i + ofWhich);
        }
      }
    }

    /** False if the root was not replayed. */
    private boolean carve(Root root, String unit) {
      if (Host.stopRequested() || System.currentTimeMillis() > deadline) {
        if (job.shard == 0) {
          controller.accept(
              new Message.Dropped(DropReason.OUT_OF_TIME, root.label(), "not replayed"));
        }
      } else if (!job.lost.contains(unit)) {
        String activity = root.label() + " (replaying)";
        controller.accept(new Message.Started(unit, activity, Replayer.allowanceMillis(root)));
        calls.addAll(replayer.carve(root, deadline));
        return true;
      }
      return false;
    }
  }
}
