package dev.holdfast.worker.render;

import dev.holdfast.worker.observe.Check;
import dev.holdfast.worker.observe.CommandCheck;
import dev.holdfast.worker.observe.Query;
import dev.holdfast.worker.observe.TestCase;
import dev.holdfast.worker.observe.ValueCheck;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.protocol.Statement.Role;
import dev.holdfast.worker.scenario.FromState;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a test's statements into a draft. */
public final class Renderer {
  private static final int LONGEST_INLINED = 60;

  private final TestCase test;
  private final Scenario scenario;
  private final Syntax syntax;
  private final Assertions assertions;
  private final Uses uses;
  private final VariableNames names = new VariableNames();
  private final Expr[] values;

  private Expr thrown = Expr.NULL;

  private Renderer(TestCase test, Syntax syntax, Comparison comparison) {
    this.test = test;
    this.syntax = syntax;
    syntax.tolerance = comparison.tolerance;
    scenario = test.scenario;
    assertions = new Assertions(syntax, comparison);
    uses = new Uses(test);
    values = new Expr[scenario.size()];
  }

  /** False if the test would assert nothing. */
  public static boolean render(TestCase test, Syntax syntax, Comparison comparison) {
    syntax.draft.names.addAll(TestNames.of(test));
    return renderStatements(test, syntax, comparison);
  }

  /** The same without naming it, so that its last step need not be a call. */
  public static boolean renderStatements(TestCase test, Syntax syntax, Comparison comparison) {
    return new Renderer(test, syntax, comparison).render();
  }

  private boolean render() {
    for (int i = 0; i < scenario.actIndex(); i++) {
      arrange(i);
    }

    Expr act = spell(scenario.act());
    List<Check> checks = new ArrayList<>(test.checks);
    int index = scenario.actIndex();
    if (test.thrown != null) {
      expectException(act, test.thrown);
    } else if (checks.isEmpty()) {
      syntax.draft.traits.add(Trait.WEAK);
      add(Role.ACT_AND_CHECK, syntax.assertion("assertDoesNotThrow") + "(() -> " + act.text + ")");
      return syntax.framework == Framework.JUNIT5;
    } else if (uses.byChecks[index] == 0) {
      add(Role.ACT, act.text);
    } else if (uses.byChecks[index] == 1 && isAbout(checks.get(0), index)) {
      values[index] = act;
      add(Role.ACT_AND_CHECK, spell(checks.remove(0)));
    } else {
      declare(index, act, Role.ACT);
    }
    checks.forEach(check -> add(Role.CHECK, spell(check)));
    return true;
  }

  private static boolean isAbout(Check check, int step) {
    Query query = check instanceof ValueCheck ? ((ValueCheck) check).query : null;
    return query instanceof Query.OfStep && ((Query.OfStep) query).index == step;
  }

  private void arrange(int index) {
    Step step = scenario.step(index);
    Expr value = spell(step);
    int count = uses.bySteps[index] + uses.byChecks[index];
    boolean isShort = visibleLength(value.text) <= LONGEST_INLINED;
    if (step.op.nature() == Op.Nature.RESOURCE) {
      declare(index, value, Role.RESOURCE);
    } else if (step.op.nature() == Op.Nature.CONSTANT
        && (isShort || !(step.op instanceof Literal))) {
      values[index] = value;
    } else if (count == 0) {
      if (step.op instanceof Invoke || step.op.type() == void.class) {
        add(Role.ARRANGE, value.text);
      }
    } else if (uses.mayInline(index)
        && !isOpenReceiver(index, value)
        && (isShort || isSpreadOut(index) || isWrapper(step))) {
      values[index] = value;
    } else {
      declare(index, value, Role.ARRANGE);
    }
  }

  /** Only a variable gives a diamond the type arguments that its methods' results need. */
  private boolean isOpenReceiver(int index, Expr value) {
    Step user = scenario.step(uses.firstUser(index));
    return Types.isOpen(value.type)
        && value.text.startsWith("new ")
        && user.op instanceof Invoke
        && ((Invoke) user.op).hasReceiver()
        && user.inputs[0] == index
        && Types.isOpen(user.op.type());
  }

  /** What it wraps has a variable already, if it needs one. */
  private static boolean isWrapper(Step step) {
    return step.op instanceof Invoke && ((Invoke) step.op).owner == Optional.class;
  }

  /** The varargs of a call, which would look odd as an array of their own. */
  private boolean isSpreadOut(int index) {
    Step user = scenario.step(uses.firstUser(index));
    return user.op instanceof Invoke
        && ((Invoke) user.op).target.isVarArgs()
        && user.inputs[user.inputs.length - 1] == index;
  }

  private static int visibleLength(String text) {
    return text.replaceAll(Statement.MARK_START + "[\\w.$]*[/#]|" + Statement.MARK_END, "")
        .length();
  }

  private void declare(int index, Expr given, Role role) {
    Op op = scenario.step(index).op;
    Expr value =
        op instanceof FromState
            ? new Expr(given.text, syntax.access.nearest(Types.erase(op.type())))
            : given;
    Class<?> needed = uses.narrowestType(index, value.erasure());
    Expr narrowed = needed == value.erasure() ? value : syntax.as(given, needed);
    Type type =
        syntax.declarable(
            needed == value.erasure()
                ? asInterface(index, TypeArguments.infer(scenario, index, value.type))
                : needed);
    String name = names.forStep(scenario, index, Types.erase(type));
    String creation = "new " + syntax.name(type) + " {";
    String text =
        narrowed.text.startsWith(creation)
            ? narrowed.text.substring(creation.length() - 1)
            : narrowed.text;
    add(role, syntax.name(type) + " " + name + " = " + text);
    values[index] = new Expr(name, type);
  }

  /** People declare a {@code List}, not an {@code ArrayList}. */
  private Type asInterface(int index, Type type) {
    Class<?> raw = Types.erase(type);
    for (Class<?> face : Arrays.asList(List.class, Set.class, Map.class)) {
      if (type instanceof ParameterizedType
          && Types.isJdk(raw)
          && face.isAssignableFrom(raw)
          && uses.allAccept(index, face)) {
        return Types.resolve(Types.generic(face), type);
      }
    }
    return type;
  }

  private void expectException(Expr act, Class<?> type) {
    Class<?> named = syntax.access.nearest(type);
    boolean exactly = named == type && syntax.framework == Framework.JUNIT5;
    String assertion =
        syntax.assertion(exactly ? "assertThrowsExactly" : "assertThrows")
            + ("(" + syntax.name(named) + ".class, () -> " + act.text + ")");
    if (!uses.thrown && (exactly || named != type)) {
      add(Role.ACT_AND_CHECK, assertion);
      return;
    }
    thrown = new Expr(names.unique("thrown"), named);
    add(Role.ACT_AND_CHECK, syntax.name(named) + " " + thrown.text + " = " + assertion);
    if (!exactly && named == type) {
      add(Role.CHECK, assertions.equal(type, new Expr(thrown.text + ".getClass()", Class.class)));
    }
  }

  private Expr spell(Step step) {
    return step.op.spell(
        IntStream.of(step.inputs).mapToObj(i -> values[i]).collect(Collectors.toList()), syntax);
  }

  private Expr spell(Query query) {
    if (query instanceof Query.OfStep) {
      return values[((Query.OfStep) query).index];
    } else if (query instanceof Query.Applied) {
      Query.Applied applied = (Query.Applied) query;
      return applied.op.spell(
          applied.inputs.stream().map(this::spell).collect(Collectors.toList()), syntax);
    }
    return thrown;
  }

  private String spell(Check check) {
    if (check instanceof ValueCheck) {
      Object expected = ((ValueCheck) check).expected;
      Expr actual = spell(((ValueCheck) check).query);
      return expected instanceof Query
          ? assertions.same(spell((Query) expected), actual)
          : assertions.equal(expected, actual);
    }
    return ((CommandCheck) check).render(values, syntax);
  }

  private void add(Role role, String text) {
    syntax.draft.statements.add(new Statement(role, text));
  }
}
