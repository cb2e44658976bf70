package dev.holdfast.explore.search;

import dev.holdfast.explore.build.Move;
import dev.holdfast.explore.values.Plainer;
import dev.holdfast.explore.values.Values;
import dev.holdfast.worker.plan.Shrinker;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a Scenario as short and its values as plain as its one purpose allows. */
final class Trimmer {
  private static final int MOST_RUNS = 1_500;
  private static final int MOST_BULK_RUNS = 200;

  private final Subject subject;
  private final Predicate<Scenario> purpose;
  private Scenario best;
  private int runsLeft = MOST_RUNS;

  private Trimmer(Subject subject, Scenario scenario, Predicate<Scenario> purpose) {
    this.subject = subject;
    this.purpose = purpose;
    best = scenario;
  }

  static Scenario trim(Subject subject, Scenario scenario, Predicate<Scenario> purpose) {
    Trimmer trimmer = new Trimmer(subject, scenario, purpose);
    trimmer.endEarlier();
    trimmer.dropInBulk();
    trimmer.dropSteps();
    int size = trimmer.best.size();
    trimmer.simplifyCalls();
    trimmer.fillNulls();
    trimmer.simplifyLiterals();
    trimmer.dropSteps();
    if (trimmer.best.size() < size) {
      trimmer.simplifyLiterals();
    }
    return trimmer.best;
  }

  private void endEarlier() {
    for (int i = 0; i < best.actIndex(); i++) {
      if (best.step(i).op.nature() == Op.Nature.ACTIVE
          && best.step(i).op instanceof Invoke
          && offer(Edits.upTo(best, i))) {
        return;
      }
    }
  }

  private void dropInBulk() {
    long nulls = nullsIn(best);
    best =
        Shrinker.shrink(
            best, MOST_BULK_RUNS, shorter -> nullsIn(shorter) <= nulls && purpose.test(shorter));
  }

  private static long nullsIn(Scenario scenario) {
    return scenario.steps.stream().filter(step -> step.op == Literal.NULL).count();
  }

  private void dropSteps() {
    for (int index = best.actIndex(); index >= 0; index = Math.min(index - 1, best.actIndex())) {
      Step step = best.step(index);
      if (step.op instanceof Literal || offer(Edits.without(best, index))) {
        continue;
      }
      Move move = subject.catalog.moveOf(step.op);
      if (move != null && move.takesAnyNumber()) {
        dropElements(index);
      } else if (move != null && index < best.actIndex() && best.isUsed(index)) {
        makePlainer(index, move);
      }
    }
  }

  private void dropElements(int index) {
    int fromEnd = best.size() - index;
    for (int position = best.step(index).inputs.length - 1; position >= 0; position--) {
      Step step = best.step(best.size() - fromEnd);
      int dropped = position;
      int[] fewer =
          IntStream.range(0, step.inputs.length)
              .filter(i -> i != dropped)
              .map(i -> step.inputs[i])
              .toArray();
      offer(best.replacing(best.size() - fromEnd, new Step(step.op, fewer)).tidied());
    }
  }

  /** Tries an earlier object of the same type in place of this one. */
  private void makePlainer(int index, Move move) {
    for (int earlier = 0; earlier < index; earlier++) {
      Move other = subject.catalog.moveOf(best.step(earlier).op);
      if (other != null
          && other.result == move.result
          && offer(Edits.without(Edits.rewired(best, index, earlier), index))) {
        return;
      }
    }
  }

  /** Tries a plain {@code new} for a factory or a builder, and overloads that take less. */
  private void simplifyCalls() {
    for (int fromEnd = 1; fromEnd <= best.size(); fromEnd++) {
      int index = best.size() - fromEnd;
      Step step = best.step(index);
      if (step.op instanceof Invoke && !Types.isJdk(((Invoke) step.op).owner)) {
        for (Step plainer : plainerForms(step, best.isUsed(index))) {
          if (offer(best.replacing(index, plainer).tidied())) {
            break;
          }
        }
      }
    }
  }

  private List<Step> plainerForms(Step step, boolean isUsed) {
    Invoke call = (Invoke) step.op;
    Class<?> result = Types.erase(call.type());
    List<Step> forms = new ArrayList<>();
    if (isUsed
        && !call.isConstructor()
        && !Types.isJdk(result)
        && !result.isArray()
        && result.getTypeParameters().length == 0) {
      Members.constructors(result).stream()
          .filter(each -> each.getParameterCount() == 0 && Modifier.isPublic(each.getModifiers()))
          .forEach(each -> addForm(each, result, new int[0], forms));
    }
    List<Class<?>> given = Arrays.asList(call.target.getParameterTypes());
    Class<?> home = call.target.getDeclaringClass();
    for (Executable overload :
        call.isConstructor() ? Members.constructors(home) : Members.methods(home)) {
      int fewer = given.size() - overload.getParameterCount();
      if (fewer > 0
          && overload.getName().equals(call.target.getName())
          && overload.getModifiers() == call.target.getModifiers()
          && given
              .subList(0, overload.getParameterCount())
              .equals(Arrays.asList(overload.getParameterTypes()))) {
        addForm(
            overload, call.owner, Arrays.copyOf(step.inputs, step.inputs.length - fewer), forms);
      }
    }
    forms.removeIf(form -> !form.op.type().equals(call.type()));
    forms.sort(Comparator.comparingInt(form -> form.inputs.length));
    return forms;
  }

  private void addForm(Executable member, Class<?> owner, int[] inputs, List<Step> forms) {
    Move move = subject.catalog.call(member, owner);
    if (move != null && !member.isAnnotationPresent(Deprecated.class)) {
      forms.add(new Step(move.op, inputs));
    }
  }

  /** A null stays only where the purpose needs it, or where nothing plain could stand instead. */
  private void fillNulls() {
    for (int index = 0; index < best.size(); index++) {
      Step step = best.step(index);
      Move move = subject.catalog.moveOf(step.op);
      for (int i = 0; move != null && i < step.inputs.length; i++) {
        Class<?> type =
            move.input(i).erased.isAssignableFrom(String.class)
                ? String.class
                : Types.box(move.input(i).erased);
        if (best.step(step.inputs[i]).op == Literal.NULL
            && Values.canMake(type)
            && type != Class.class) {
          offer(
              best.replacing(
                  step.inputs[i],
                  new Step(new Literal(type == String.class ? "a" : subject.values.fresh(type)))));
        }
      }
    }
  }

  private void simplifyLiterals() {
    Set<Object> seen = new HashSet<>();
    for (int i = 0; i < best.size(); i++) {
      Object value = literalAt(i);
      if (value == null) {
        continue;
      }
      // Equal texts may have to stay equal, so they first change together.
      int[] twins =
          IntStream.range(i, best.size()).filter(other -> value.equals(literalAt(other))).toArray();
      if (twins.length > 1 && value instanceof String && seen.add(value)) {
        Plainer.simplify(value, plain -> offer(with(plain, twins)));
      }
      int index = i;
      Plainer.simplify(Objects.requireNonNull(literalAt(i)), plain -> offer(with(plain, index)));
    }
  }

  private @Nullable Object literalAt(int index) {
    return best.step(index).op instanceof Literal ? ((Literal) best.step(index).op).value : null;
  }

  private Scenario with(Object value, int... indices) {
    Scenario changed = best;
    for (int index : indices) {
      changed = changed.replacing(index, new Step(new Literal(value)));
    }
    return changed;
  }

  private boolean offer(@Nullable Scenario candidate) {
    if (candidate == null || runsLeft-- <= 0 || !purpose.test(candidate)) {
      return false;
    }
    best = candidate;
    return true;
  }
}
