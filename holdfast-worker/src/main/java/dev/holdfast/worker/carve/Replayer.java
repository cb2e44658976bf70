package dev.holdfast.worker.carve;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.state.Rebuilder;
import dev.holdfast.worker.guard.Guards;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.idle.VirtualClock;
import dev.holdfast.worker.idle.WaitProbes;
import dev.holdfast.worker.protocol.DropReason;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.protocol.Message;
import dev.holdfast.worker.protocol.ReplayReport;
import dev.holdfast.worker.scenario.InternalFailures;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ClassPath;
import dev.holdfast.worker.trace.Detail;
import dev.holdfast.worker.trace.GeneratedClassProbes;
import dev.holdfast.worker.trace.Instrumenter;
import dev.holdfast.worker.trace.InternalErrors;
import dev.holdfast.worker.trace.MethodSite;
import dev.holdfast.worker.trace.ProgramLoader;
import dev.holdfast.worker.trace.Runaway;
import dev.holdfast.worker.trace.Sites;
import dev.holdfast.worker.trace.Slot;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs each root twice. Nobody can tell at a call's start whether it will do something new, so a
 * survey finds that out first, and only the second run pays for copies.
 */
public final class Replayer {

  /** How many times slower than the real run a replay may be. */
  private static final int SLOWDOWN = 12;

  private static final int LEAST_MILLIS = 1_000;

  private final ClassPath classPath;
  private final Rules rules;
  private final Predicate<MethodSite> isOurs;
  private final boolean tellsOfRoots;
  private final Consumer<Message> controller;
  private final Instrumenter surveyProbes;
  private final Instrumenter carvingProbes;
  private final Survey survey;
  private ProgramLoader surveyLoader;
  private ProgramLoader carvingLoader;
  private Carver carver;

  private Set<String> calledByWholeMain = new HashSet<>();

  /** Every worker surveys all calls, but carves only those of its own share of the classes. */
  public Replayer(ClassPath classPath, Rules rules, Job job, Consumer<Message> controller) {
    this.classPath = classPath;
    this.rules = rules;
    isOurs =
        method ->
            Math.floorMod(Slot.stableId(Types.outermost(method.owner)) >> 8, job.shards)
                == job.shard;
    tellsOfRoots = job.shard == 0;
    this.controller = controller;
    surveyProbes =
        new Instrumenter(Detail.INCLUDED_CALLS, rules::includesClass).adding(new WaitProbes());
    carvingProbes =
        new Instrumenter(Detail.EVERYTHING, rules::includesClass).adding(new WaitProbes());
    survey = new Survey(rules);
    surveyLoader = new ProgramLoader(classPath, surveyProbes);
    carvingLoader = new ProgramLoader(classPath, carvingProbes);
    carver = new Carver(carvingLoader, rules);
  }

  public static long allowanceMillis(Root root) {
    return root.millis() * SLOWDOWN * 2 + 10_000;
  }

  /** Forgets the static state that earlier roots left. */
  public void loadAfresh() {
    surveyLoader = new ProgramLoader(classPath, surveyProbes);
    carvingLoader = new ProgramLoader(classPath, carvingProbes);
    carver = new Carver(carvingLoader, rules);
  }

  /** Whether the latest {@code main} was replayed to its end, and called the root's method. */
  public boolean mainCalled(Root root) {
    return calledByWholeMain.contains(root.label());
  }

  public ReplayReport getReport() {
    return survey.report;
  }

  /** The slots reached so far, in static initializers too. */
  public Set<Long> getReachedSlotIds() {
    Set<Long> slotIds = new HashSet<>(survey.report.initializerSlots);
    Arrays.stream(Sites.stableIds(survey.reached)).forEach(slotIds::add);
    return slotIds;
  }

  public BitSet reached() {
    return survey.reached;
  }

  /**
   * @param deadline when to stop, in epoch milliseconds. The calls carved until then are kept.
   */
  public List<CarvedCall> carve(Root root, long deadline) {
    long half = (deadline - System.currentTimeMillis()) / 2;
    Set<Long> targetSlotIds = root instanceof MainRoot ? ((MainRoot) root).targetSlotIds : null;
    boolean isPartial = targetSlotIds != null;
    survey.stopCondition = targetSlotIds == null ? null : new StopCondition(targetSlotIds);
    survey.divergence =
        new Divergence(root instanceof MainRoot ? ((MainRoot) root).expected : null);
    Ending surveyed = replay(root, half, surveyLoader, survey, field -> {});
    Map<Long, Pick> picks = survey.takePicks(surveyed.wasStopped());
    if (surveyed.fault == DropReason.DISAGREES && root instanceof MainRoot) {
      // The calls that ended before the exception was thrown were still real calls.
      List<Pick> diverged = survey.getPicksUnwoundBy(surveyed.thrown);
      survey.forget(diverged);
      picks.values().removeAll(diverged);
    } else if (surveyed.fault == DropReason.DISAGREES) {
      survey.forget(picks.values());
      picks.clear();
    }
    if (isPartial) {
      calledByWholeMain = new HashSet<>();
    } else if (root instanceof MainRoot) {
      calledByWholeMain = surveyed.fault == null ? survey.methodsCalled() : new HashSet<>();
      if (surveyed.fault != null) {
        survey.report.mainReplayLimits.add("the replay of main ended early");
        controller.accept(
            new Message.Note(
                "The replay of main ended early ("
                    + surveyed.detail
                    + "). Of the rest of the run, only the calls that the agent captured are tested."));
      } else {
        reportDivergence((MainRoot) root, surveyed, picks.values());
      }
    }
    if (surveyed.fault != null
        && tellsOfRoots
        && (surveyed.fault == DropReason.OUT_OF_TIME || (surveyed.isNews && !isPartial))) {
      controller.accept(new Message.Dropped(surveyed.fault, root.label(), surveyed.detail));
    }
    picks.values().removeIf(pick -> !isOurs.test(pick.method));
    for (Pick pick : picks.values()) {
      if (pick.slowness != null) {
        controller.accept(
            new Message.Dropped(DropReason.TOO_SLOW, pick.method.label(), pick.slowness));
      }
    }
    picks.values().removeIf(pick -> pick.slowness != null);
    if (picks.isEmpty()) {
      return new ArrayList<>();
    }
    List<CarvedCall> carved = carver.expect(picks, isPartial);
    GeneratedClassProbes proxyProbes = new GeneratedClassProbes(carvingLoader, classPath);
    Host.instrumentation().addTransformer(proxyProbes);
    Ending ending =
        replay(
            root,
            deadline - System.currentTimeMillis(),
            carvingLoader,
            carver,
            carver::noteReassigned);
    Host.instrumentation().removeTransformer(proxyProbes);
    DropReason reason =
        ending.fault != null && ending.wasStopped() ? ending.fault : DropReason.DISAGREES;
    for (Pick pick : carver.unfinished()) {
      if (!pick.isSpare) {
        controller.accept(
            new Message.Dropped(reason, pick.method.label(), "a second replay did not reach it"));
      }
    }
    if (ending.fault == DropReason.DISAGREES && surveyed.fault == null) {
      carved.stream()
          .filter(call -> !call.pick.isSpare)
          .forEach(
              call ->
                  controller.accept(
                      new Message.Dropped(
                          DropReason.DISAGREES, call.pick.method.label(), ending.detail)));
      carved.clear();
    }
    return carved;
  }

  /** For a complete replay that ended as a program does, but maybe not as the real run did. */
  private void reportDivergence(MainRoot main, Ending ending, Collection<Pick> picks) {
    String evidence = null;
    if (survey.divergence.firstMethod != null) {
      evidence =
          "took a path in " + survey.divergence.firstMethod + " that the real run never took";
    } else if (ending.hasFailureStatus
        && !getReachedSlotIds().containsAll(main.expected.deferredIds)) {
      evidence = "came to " + ending.detail + " and missed code that the real run reached";
      picks.forEach(pick -> pick.followsDivergence = true);
    }
    if (evidence != null) {
      calledByWholeMain = new HashSet<>();
      survey.report.mainReplayLimits.add("the replay of main diverged from the real run");
      controller.accept(
          new Message.Note(
              "The replay of main "
                  + evidence
                  + ", so its code or an input has changed or is gone. Tests of the calls that this"
                  + " may have affected count as variations."));
    } else if (ending.hasFailureStatus) {
      controller.accept(
          new Message.Note(
              "The replay of main came to "
                  + ending.detail
                  + ". If the real run did not, an input of it has changed or is gone."));
    }
  }

  private Ending replay(
      Root root,
      long millisLeft,
      ClassLoader loader,
      ReplayListener listener,
      Consumer<Field> staticSet) {
    Thread.currentThread().setContextClassLoader(loader);
    int denialsBefore = Guards.denials();
    int reachedBefore = survey.reached.cardinality();
    listener.begin();
    Ending ending = new Ending();
    try (VirtualClock clock = VirtualClock.start(root.getRunMillis());
        Trace trace =
            Trace.start(
                listener,
                Long.MAX_VALUE,
                Math.min(root.millis() * SLOWDOWN, Math.max(millisLeft, LEAST_MILLIS)));
        Root.Ready ready = root.setUp(loader, staticSet)) {
      Object result = null;
      Throwable thrown = null;
      try {
        result = ready.call();
      } catch (Throwable e) {
        thrown = e;
        ending.thrown = e;
        InternalErrors.recordIfThrownInternally(e);
        listener.onCatch(e);
      }
      Throwable internalError = InternalErrors.getFirst();
      ending.isNews = survey.reached.cardinality() > reachedBefore;
      if (Guards.denials() != denialsBefore) {
        Integer status = Guards.lastExitStatus();
        boolean endedAsProgramsDo = root instanceof MainRoot && status != null;
        ending.hasFailureStatus = status != null && status != 0;
        ending.note(endedAsProgramsDo ? null : DropReason.TOUCHES_OUTSIDE, Guards.lastDenial());
      } else if (internalError != null && !(internalError instanceof Runaway)) {
        ending.note(
            InternalFailures.getDropReason(internalError),
            "its replay " + Outcomes.describe(internalError));
      } else if (trace.ranAway()) {
        boolean isBudgetLimit = millisLeft < root.millis() * SLOWDOWN && !listener.isStopped();
        ending.note(
            isBudgetLimit ? DropReason.OUT_OF_TIME : DropReason.TOO_SLOW, "its replay was stopped");
      } else if (!root.agrees(result, thrown)) {
        ending.note(DropReason.DISAGREES, "its replay " + Outcomes.describe(thrown));
      }
    } catch (ReflectiveOperationException | LinkageError e) {
      ending.note(DropReason.MISSING_CLASS, e.toString());
    } catch (Rebuilder.Impossible e) {
      ending.note(DropReason.CANNOT_BUILD, String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      ending.note(DropReason.CANNOT_BUILD, "setting it up " + Outcomes.describe(e));
    }
    return ending;
  }

  private static final class Ending {
    @Nullable DropReason fault;
    @Nullable Throwable thrown;
    String detail = "";

    /** False if the replay reached nothing that earlier ones had not. */
    boolean isNews = true;

    boolean hasFailureStatus;

    boolean wasStopped() {
      return fault == DropReason.TOO_SLOW || fault == DropReason.OUT_OF_TIME;
    }

    void note(@Nullable DropReason reason, String why) {
      fault = reason;
      detail = why;
    }
  }
}
