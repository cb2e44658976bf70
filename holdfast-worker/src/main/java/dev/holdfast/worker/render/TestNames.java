package dev.holdfast.worker.render;

import dev.holdfast.worker.effects.Prop;
import dev.holdfast.worker.observe.Check;
import dev.holdfast.worker.observe.CommandCheck;
import dev.holdfast.worker.observe.Query;
import dev.holdfast.worker.observe.TestCase;
import dev.holdfast.worker.observe.ValueCheck;
import dev.holdfast.worker.scenario.ArrayOp;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.FromState;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.NewArray;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Names a test after its behaviour: the method, what comes of it, and under which conditions. */
final class TestNames {
  private static final int LONGEST = 100;
  private static final int LONGEST_OUTCOME = 36;

  private final TestCase test;
  private final Scenario scenario;
  private final Invoke act;

  private TestNames(TestCase test) {
    this.test = test;
    scenario = test.scenario;
    act = (Invoke) scenario.act().op;
  }

  /** Shortest first. */
  static Set<String> of(TestCase test) {
    TestNames parts = new TestNames(test);
    String method =
        parts.act.isConstructor()
            ? "new" + Words.pascal(parts.act.owner.getSimpleName())
            : parts.act.target.getName().replaceAll("[^A-Za-z0-9]", "");
    String base =
        method.matches("[A-Za-z].*")
            ? Character.toLowerCase(method.charAt(0)) + method.substring(1)
            : "call" + method;
    String brief = base + parts.outcome(false);
    String full = base + parts.outcome(true);
    String arguments = parts.arguments(2);
    String history = parts.history();
    Set<String> names = new LinkedHashSet<>();
    String first = full.length() <= base.length() + LONGEST_OUTCOME ? full : brief;
    String reason = parts.message().isEmpty() ? parts.arguments(1) : parts.message();
    names.add(test.thrown != null || first.endsWith("Value") ? first + reason : first);
    for (String name :
        new String[] {
          first + parts.arguments(1),
          first + parts.command(),
          first + arguments,
          first + history,
          full,
          first + arguments + history,
          full + parts.arguments(4) + history
        }) {
      if (name.length() <= LONGEST) {
        names.add(name);
      }
    }
    return names;
  }

  /** The first words of the exception's message, where they say more than an argument would. */
  private String message() {
    Check first = test.thrown == null || test.checks.isEmpty() ? null : test.checks.get(0);
    Object text = first instanceof ValueCheck ? ((ValueCheck) first).expected : null;
    return text instanceof String && ((String) text).matches("(?s)[A-Za-z]+ .*")
        ? Words.of(text)
        : "";
  }

  /** The first command that it verifies, where the outcome has not named it. */
  private String command() {
    for (Check check : test.checks.subList(Math.min(1, test.checks.size()), test.checks.size())) {
      if (check instanceof CommandCheck && ((CommandCheck) check).times > 0) {
        return "AndCalls" + Words.pascal(((CommandCheck) check).pattern.method.getName());
      }
    }
    return "";
  }

  private String outcome(boolean inDetail) {
    if (test.thrown != null) {
      return "Throws" + Words.pascal(test.thrown.getSimpleName());
    } else if (test.checks.isEmpty()) {
      return "Completes";
    }
    Check first =
        test.checks.get(test.checks.size() > 1 && isNullResult(test.checks.get(0)) ? 1 : 0);
    if (first instanceof CommandCheck) {
      return (((CommandCheck) first).times == 0 ? "DoesNotCall" : "Calls")
          + Words.pascal(((CommandCheck) first).pattern.method.getName());
    }
    ValueCheck check = (ValueCheck) first;
    String property = property(check.query);
    Object expected = check.expected;
    boolean isBulk =
        expected instanceof Collection || (expected != null && expected.getClass().isArray());
    boolean isSayable = inDetail && !isDigest(check.query) && (property.isEmpty() || !isBulk);
    String value = expected instanceof Query || !isSayable ? "" : Words.of(expected);
    if (check.query.rootStep() >= 0 && scenario.step(check.query.rootStep()).op instanceof Prop) {
      return effect(check, value);
    } else if (test.showsNoChange) {
      return "Leaves" + property + "Unchanged";
    } else if (check.query.rootStep() != scenario.actIndex()) {
      int subject = check.query.rootStep();
      boolean isReceiver = act.hasReceiver() && scenario.act().inputs[0] == subject;
      String changed =
          property.isEmpty() || (!isReceiver && subject >= 0 && value.isEmpty())
              ? typeOf(subject)
              : property;
      return value.isEmpty() ? "Updates" + changed : "Sets" + changed + "To" + value;
    } else if (act.isConstructor()) {
      return (value.isEmpty() ? "Sets" : "Has") + property + value;
    } else if (check.expected instanceof Query && property.isEmpty()) {
      int same = ((Query) check.expected).rootStep();
      return act.hasReceiver() && scenario.act().inputs[0] == same
          ? "ReturnsItself"
          : "ReturnsTheSame" + typeOf(same);
    } else if (property.isEmpty() || property.equals("Class")) {
      return "Returns" + (value.isEmpty() ? typeOf(scenario.actIndex()) : value);
    }
    return "Returns"
        + typeOf(scenario.actIndex())
        + (value.isEmpty() ? "" : "With" + property + value);
  }

  /** A visitor or a callback often returns null, and its effect is the point. */
  private boolean isNullResult(Check check) {
    return check instanceof ValueCheck
        && ((ValueCheck) check).expected == null
        && ((ValueCheck) check).query instanceof Query.OfStep
        && ((ValueCheck) check).query.rootStep() == scenario.actIndex();
  }

  private static boolean isDigest(Query query) {
    Op op = query instanceof Query.Applied ? ((Query.Applied) query).op : null;
    return op instanceof Invoke && ((Invoke) op).target.getName().endsWith("ashCode");
  }

  private static String effect(ValueCheck check, String value) {
    Query.Applied query = (Query.Applied) check.query;
    switch (((Invoke) query.op).target.getName()) {
      case "out":
        return "Prints" + value;
      case "err":
        return "PrintsError" + value;
      case "sent":
        return "Sends"
            + Words.pascal(String.valueOf(check.expected).split("\\W")[1].toLowerCase(Locale.ROOT));
      case "read":
      case "bytes":
      case "hashCode":
        return "WritesFile";
      default:
        return "ChangesFiles";
    }
  }

  private static String property(Query query) {
    if (!(query instanceof Query.Applied)) {
      return "";
    }
    Query.Applied applied = (Query.Applied) query;
    String inner = applied.inputs.isEmpty() ? "" : property(applied.inputs.get(0));
    Op op = applied.op;
    if (op instanceof FieldOp) {
      return Words.pascal(((FieldOp) op).field.getName().replaceFirst("^m_", ""));
    } else if (op instanceof ArrayOp) {
      return ((ArrayOp) op).isLength() ? inner + "Length" : inner;
    }
    String name = op instanceof Invoke ? ((Invoke) op).target.getName() : "";
    if (name.matches("toString|toByteArray|get|(deepH|h)ashCode")) {
      return !inner.isEmpty() ? inner : name.equals("toString") ? "Text" : "Content";
    }
    return Words.property(name);
  }

  private String typeOf(int step) {
    return step < 0
        ? "State"
        : Words.capitalized(VariableNames.forType(Types.erase(scenario.step(step).op.type())));
  }

  private String arguments(int most) {
    List<String> phrases = phrases(scenario.act(), act.hasReceiver() ? 1 : 0, 2);
    return phrases.isEmpty()
        ? ""
        : "For" + String.join("And", phrases.subList(0, Math.min(most, phrases.size())));
  }

  /** What was last done to the receiver, or else what it was made from. */
  private String history() {
    if (!act.hasReceiver()) {
      return "";
    }
    int receiver = scenario.act().inputs[0];
    for (int i = scenario.actIndex() - 1; i > receiver; i--) {
      Step step = scenario.step(i);
      if (step.op instanceof Invoke
          && ((Invoke) step.op).hasReceiver()
          && step.inputs[0] == receiver) {
        List<String> phrases = phrases(step, 1, 1);
        return "After"
            + Words.pascal(((Invoke) step.op).target.getName())
            + (phrases.isEmpty() ? "" : phrases.get(0));
      }
    }
    String made = phrase(receiver, 2);
    return made.isEmpty() ? "" : "On" + made;
  }

  private List<String> phrases(Step step, int firstInput, int depth) {
    List<String> phrases = new ArrayList<>();
    Set<String> bare = new HashSet<>(Arrays.asList("Null"));
    for (int i = firstInput; i < step.inputs.length; i++) {
      phrases.add(phrase(step.inputs[i], depth));
      bare.add(typeOf(step.inputs[i]));
    }
    phrases.removeIf(String::isEmpty);
    // That an Options is passed for an Options says less than any value does.
    if (phrases.stream().anyMatch(phrase -> !bare.contains(phrase))) {
      phrases.removeAll(bare);
    }
    // A null among real values is most often an input that the call does not look at.
    if (phrases.stream().anyMatch(phrase -> !phrase.equals("Null"))) {
      phrases.removeIf("Null"::equals);
    }
    return phrases;
  }

  private String phrase(int index, int depth) {
    Step step = scenario.step(index);
    if (step.op instanceof Literal) {
      return Words.of(((Literal) step.op).value);
    } else if (step.op instanceof NewStub && depth == 1) {
      return "";
    } else if (step.op instanceof FieldOp && ((FieldOp) step.op).isStatic()) {
      Op constant = step.op;
      String name = ((FieldOp) constant).field.getName();
      return name.equals("INSTANCE") ? typeOf(index) : Words.pascal(name);
    }
    if (step.op.nature() == Op.Nature.INERT
        && (step.op instanceof NewArray
            || Collection.class.isAssignableFrom(Types.erase(step.op.type())))) {
      List<String> elements = phrases(step, 0, 1);
      return step.inputs.length == 0
          ? "No" + typeOf(index)
          : elements.isEmpty()
              ? typeOf(index)
              : String.join("", elements.subList(0, Math.min(2, elements.size())));
    }
    List<String> made =
        depth > 1 && step.op instanceof Invoke ? phrases(step, 0, depth - 1) : new ArrayList<>();
    String type = typeOf(index);
    if (step.op instanceof FromState) {
      return "";
    }
    return made.isEmpty() || made.get(0).equals("Null") || made.get(0).equals(type)
        ? type
        : type + made.get(0);
  }
}
