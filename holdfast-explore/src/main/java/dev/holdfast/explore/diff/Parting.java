package dev.holdfast.explore.diff;

import dev.holdfast.explore.build.Catalog;
import dev.holdfast.explore.build.PortableStep;
import dev.holdfast.explore.build.Told;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.worker.effects.Prop;
import dev.holdfast.worker.observe.TestCase;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.render.Comparison;
import dev.holdfast.worker.render.Renderer;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first thing that two runs of a Scenario disagree on, and the steps that show just that. */
final class Parting {
  private static final Pattern ACT = Pattern.compile(".*?assertDoesNotThrow.?\\(\\(\\) -> (.*)\\)");

  /** The Scenario that was run. */
  final Scenario scenario;

  final String key;
  final String ours;
  final String theirs;
  final Behaviour ourBehaviour;
  final Behaviour theirBehaviour;

  private final List<Step> steps;
  private final int holder;

  private Parting(Scenario scenario, Inspection inspection, Behaviour other, String key) {
    this.scenario = scenario;
    this.key = key;
    ourBehaviour = inspection.behaviour;
    theirBehaviour = other;
    Contrast contrast = Objects.requireNonNull(ourBehaviour.compare(key, other));
    ours = contrast.ours;
    theirs = contrast.theirs;
    int end = Math.min(ourBehaviour.end, other.end);
    steps = new ArrayList<>(scenario.steps.subList(0, Math.min(end + 1, scenario.size())));
    holder =
        inspection.addStepsFor(key.substring(0, key.length() - getContentSuffix().length()), steps);
    if (holder >= 0 && inspection.isPlain(holder)) {
      steps.subList(holder + 1, steps.size()).clear();
    }
  }

  /** One for each observation that the runs disagree on, the most telling first. */
  static Stream<Parting> findAll(Scenario scenario, Inspection ours, Behaviour theirs) {
    return ours.behaviour.findDifferingKeys(theirs).stream()
        .map(key -> new Parting(scenario, ours, theirs, key))
        .filter(parting -> !parting.method().isEmpty());
  }

  private String getContentSuffix() {
    return key.endsWith(Behaviour.CONTENT) ? Behaviour.CONTENT : "";
  }

  boolean isEndless() {
    return ours.startsWith(Behaviour.ENDLESS) || theirs.startsWith(Behaviour.ENDLESS);
  }

  /** Class#method of the last call into the program; empty if there is none. */
  String method() {
    // Steps after the last call on a collaborator have no part in a difference in those calls.
    int last =
        key.equals(Behaviour.COMMANDS)
            ? Math.max(ourBehaviour.calls.findLastStep(), theirBehaviour.calls.findLastStep())
            : steps.size();
    for (int i = Math.min(last, steps.size() - 1); i >= 0; i--) {
      Op op = steps.get(i).op;
      if (op instanceof Invoke && !Types.isJdk(((Invoke) op).owner)) {
        return Catalog.labelOf((Invoke) op);
      }
    }
    return "";
  }

  /** Partings of one sort would tell a reader much the same. */
  String sort() {
    return method()
        + ' '
        + (holder < 0 ? key : "")
        + Behaviour.kindOf(ours)
        + ' '
        + Behaviour.kindOf(theirs);
  }

  /** The same values after another call mean that the last call was only a bystander. */
  boolean resembles(Parting other) {
    return sort().equals(other.sort())
        || (ours.equals(other.ours) && theirs.equals(other.theirs) && !method().isEmpty());
  }

  /** Whether the fact is the same in another run of the Scenario. */
  boolean recursIn(@Nullable Inspection again, Behaviour expected) {
    return again != null && again.behaviour.compare(key, expected) == null;
  }

  Suspect toSuspect(Access access) {
    Scenario shown = new Scenario(steps);
    return new Suspect(
        method(),
        PortableStep.allOf(shown),
        holder < 0 ? key : holder + getContentSuffix(),
        statements(access));
  }

  private List<String> statements(Access access) {
    List<Step> all = new ArrayList<>(steps);
    if (holder >= 0 && holder < steps.size() - 1) {
      all.add(new Step(new Mention(), holder));
    }
    Scenario shown = new Scenario(all).tidied();
    List<Answer> answers = Told.answersIn(shown);
    shown =
        answers.isEmpty()
            ? shown
            : Told.removedFrom(shown).inserting(0, new Step(Prop.tape(null, answers)));
    Draft draft = new Draft(access.testPackage, "", method());
    Renderer.renderStatements(
        new TestCase(shown, null, Collections.emptyList(), false),
        new Syntax(access, Framework.JUNIT5, draft),
        Comparison.EXACT);
    return draft.statements.stream()
        .map(statement -> ACT.matcher(statement.text).replaceFirst("$1"))
        .collect(Collectors.toList());
  }

  /** Names an earlier step's object, as it is at the end. */
  private static final class Mention extends Op {
    @Override
    public Class<?> type() {
      return Object.class;
    }

    @Override
    public @Nullable Object apply(@Nullable Object[] inputs, Run run) {
      return inputs[0];
    }

    @Override
    public Expr spell(List<Expr> inputs, Syntax syntax) {
      return inputs.get(0);
    }
  }
}
