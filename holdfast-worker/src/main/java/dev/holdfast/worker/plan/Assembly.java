package dev.holdfast.worker.plan;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.runtime.Statics;
import dev.holdfast.runtime.Wiring;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.worker.carve.CarvedCall;
import dev.holdfast.worker.carve.Origin;
import dev.holdfast.worker.scenario.Calls;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.FromState;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.NewArray;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Restored;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.SetStatic;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.Stored;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a carved call's values into steps, by one tactic. */
final class Assembly {
  private static final int MOST_STEPS = 400;
  static final int LONGEST_ARRAY = 64;
  private static final int LONGEST_TEXT = 1_000;

  /** This tactic leads nowhere for this call. */
  static final class DeadEnd extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DeadEnd(String reason) {
      super(reason, null, false, false);
    }
  }

  final CarvedCall call;
  final Access access;
  final Tactic tactic;
  final ClassLoader loader;

  private final Rules rules;
  private final Flows flows;
  private final List<Step> steps = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> built = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Origin> origins = new IdentityHashMap<>();
  private final Set<Node> underway = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Retracing retracing = new Retracing(this);
  private final Remaking remaking = new Remaking(this);
  private final Stubbing stubbing = new Stubbing(this);
  private final @Nullable Filing filing;

  Assembly(
      CarvedCall call, Access access, Tactic tactic, ClassLoader loader, Rules rules, Flows flows) {
    this.call = call;
    this.access = access;
    this.tactic = tactic;
    this.loader = loader;
    this.rules = rules;
    this.flows = flows;
    origins.putAll(call.origins);
    filing = tactic == Tactic.FILE ? new Filing(this) : null;
  }

  Scenario ending(Invoke act, boolean withStatics) throws ReflectiveOperationException {
    if (filing != null) {
      filing.open(stubbing, withStatics);
    } else if (withStatics) {
      int statics = add(Invoke.of(Statics.class, "save"));
      for (Map.Entry<String, @Nullable Object> entry : call.statics.entrySet()) {
        Field field = Calls.field(entry.getKey(), loader);
        add(new SetStatic(field), statics, value(entry.getValue(), field.getType()));
      }
    }
    int[] inputs = new int[call.inputs.size()];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = value(call.inputs.get(i), Types.erase(act.inputType(i)));
    }
    add(act, inputs);
    return filing == null ? new Scenario(steps).tidied() : filing.close(steps);
  }

  int add(Op op, int... inputs) {
    if (steps.size() >= MOST_STEPS) {
      throw new DeadEnd("it takes too many steps");
    }
    steps.add(new Step(op, inputs));
    return steps.size() - 1;
  }

  int literal(@Nullable Object value) {
    return add(new Literal(value));
  }

  /** The step that gives the value, or null where it cannot be made: the proof will tell. */
  int value(@Nullable Object value, Class<?> declared) {
    if (value instanceof String && ((String) value).length() > LONGEST_TEXT) {
      return filing == null ? stored(value, String.class) : filing.take(value, String.class);
    } else if (!(value instanceof Node)) {
      return literal(declared.isPrimitive() ? Literals.convert(value, declared) : value);
    }
    Node node = (Node) value;
    Object identity = call.identities.getOrDefault(node, node);
    Integer known = built.get(identity);
    if (known != null && !stubbing.needsAnotherStub(node, declared)) {
      return known;
    } else if (!underway.add(node)) {
      return literal(null);
    }
    try {
      int step =
          filing == null || node.kind == Node.Kind.STUB
              ? build(node, declared)
              : filing.take(node, declared);
      built.putIfAbsent(identity, step);
      return step;
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new DeadEnd(e.toString());
    } finally {
      underway.remove(node);
    }
  }

  /** For an array or JDK object out of a history; one that is built already is shared. */
  int copy(Origin.Copy copy, Class<?> declared) {
    origins.putAll(copy.parts);
    Integer known = built.get(copy.identity);
    int step = known != null ? known : value(copy.value, declared);
    built.put(copy.identity, step);
    return step;
  }

  /** For a parameter that the recording says nothing about. */
  int anyValue(Class<?> type) {
    Object number = type.isPrimitive() ? Literals.convert(tactic.makerRank, type) : null;
    return literal(type == String.class ? "" : number);
  }

  boolean fits(@Nullable Object value, Class<?> type) {
    if (!(value instanceof Node)) {
      return value == null
          ? !type.isPrimitive()
          : Types.box(type).isInstance(value)
              || (type.isPrimitive() && value instanceof Number && type != boolean.class);
    }
    try {
      return type.isAssignableFrom(Types.load(((Node) value).type, loader));
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  boolean isCollaborator(@Nullable Object value) {
    return value instanceof Node && ((Node) value).kind == Node.Kind.STUB;
  }

  Class<?> load(String className) {
    try {
      return Types.load(className, loader);
    } catch (ClassNotFoundException e) {
      throw new DeadEnd(e.toString());
    }
  }

  /** By type where that leaves no doubt, so that the field may be renamed. */
  void addInjection(int object, Class<?> type, Field field, Node collaborator) {
    if (Wiring.fieldsFor(type, load(collaborator.type)).equals(Collections.singletonList(field))) {
      Op inject = Invoke.of(Wiring.class, "inject", Object.class, Object.class);
      int step = value(collaborator, field.getType());
      if (!(steps.get(step).op instanceof Literal)) {
        add(inject, object, step);
      }
    } else {
      addPrivateWrite(object, field, collaborator);
    }
  }

  void addPrivateWrite(int object, Field field, @Nullable Object value) {
    add(FieldOp.write(field), object, value(value, field.getType()));
  }

  void remember(Node node, int step) {
    built.put(node, step);
  }

  private int build(Node node, Class<?> declared) throws ReflectiveOperationException {
    switch (node.kind) {
      case CLASS:
        return literal(Types.load(node.detail(), loader));
      case CONSTANT:
        return constant(node);
      case ARRAY:
        return array(node);
      case MADE:
        return remaking.made(node, declared);
      case STUB:
        return stubbing.stub(node, Types.load(node.type, loader), declared);
      case OBJECT:
        return object(node, Types.load(node.type, loader), declared);
      default:
        // What cannot be copied, such as a subclass of most JDK classes, may still be made again.
        int retraced = retracing.follow(origins.get(node));
        return retraced >= 0 ? retraced : literal(null);
    }
  }

  private int constant(Node node) throws ReflectiveOperationException {
    Field field = Calls.field(node.detail(), loader);
    boolean isOpen = access.canUse(field) && access.canName(field.getDeclaringClass());
    if (isOpen && field.isEnumConstant()) {
      return literal(field.getDeclaringClass().getEnumConstants()[enumIndex(field)]);
    }
    int retraced = isOpen || tactic.restores ? -1 : retracing.follow(origins.get(node));
    if (retraced >= 0) {
      return retraced;
    }
    return isOpen || tactic.restores ? add(FieldOp.read(field)) : literal(null);
  }

  private static int enumIndex(Field field) {
    Object[] constants = field.getDeclaringClass().getEnumConstants();
    int index = 0;
    while (!((Enum<?>) constants[index]).name().equals(field.getName())) {
      index++;
    }
    return index;
  }

  private int array(Node node) throws ClassNotFoundException {
    Object elements = node.elements();
    int length = Array.getLength(elements);
    if (!(elements instanceof Object[])) {
      return length <= (Literals.textIn(elements) == null ? LONGEST_ARRAY : LONGEST_TEXT)
              || Literals.isBlank(elements)
          ? literal(elements)
          : stored(node, Types.load(node.type, loader));
    } else if (length > LONGEST_ARRAY && Graphs.isPlainData(node)) {
      return stored(node, Types.load(node.type, loader));
    }
    Class<?> component = Types.load(node.type, loader).getComponentType();
    int[] inputs = new int[length];
    for (int i = 0; i < length; i++) {
      inputs[i] = value(((Object[]) elements)[i], component);
    }
    return add(new NewArray(access.nearest(component)), inputs);
  }

  int stored(Object value, Class<?> type) {
    int state = add(new Stored(Collections.singletonMap("value", value), loader, false));
    return add(new FromState("value", type), state);
  }

  private int object(Node node, Class<?> type, Class<?> declared)
      throws ReflectiveOperationException {
    boolean isForeign = !rules.includesClass(node.type);
    boolean isUnused = node.fields.isEmpty() && node.calls.size() < 2 && !stubbing.wasAsked(node);
    Origin origin = origins.get(node);
    if (isForeign && isUnused && (origin == null || origin.cost > 4) && tactic.makerRank == 0) {
      return literal(null);
    } else if (isForeign && tactic == Tactic.STUBS && !rules.isNeverStub(node.type)) {
      int stub = stubbing.insteadOf(node, type, declared);
      if (stub >= 0) {
        return stub;
      }
    }
    int step =
        tactic.prefersHistory || (isUnused && origin != null && origin.cost < 4)
            ? retracing.follow(origin)
            : -1;
    if (step >= 0) {
      return step;
    }
    Guesser guesser = new Guesser(this, flows, node, type);
    step =
        tactic.restores && !node.fields.isEmpty() && node.calls.isEmpty()
            ? -1
            : guesser.make(tactic.makerRank);
    if (step >= 0) {
      remember(node, step);
      guesser.finish(step);
      // What fills the JDK's part of a subclass, such as a map's entries or a date's time.
      remaking.fill(node, step);
      return step;
    }
    step = tactic.restores ? restored(node, type) : retracing.follow(origin);
    return step >= 0 ? step : literal(null);
  }

  private int restored(Node node, Class<?> type) {
    if (!node.calls.isEmpty() || Modifier.isAbstract(type.getModifiers())) {
      throw new DeadEnd("it extends a JDK class");
    }
    List<String> keys = new ArrayList<>();
    List<Integer> inputs = new ArrayList<>();
    node.fields.forEach(
        (key, value) -> {
          Field field = Fields.find(type, key);
          if (value instanceof Node && underway.contains(value) && !built.containsKey(value)) {
            throw new DeadEnd("its objects form a cycle");
          } else if (field != null
              && !java.util.Objects.equals(value, Types.zero(field.getType()))) {
            keys.add(key);
            inputs.add(value(value, field.getType()));
          }
        });
    return add(new Restored(type, keys), inputs.stream().mapToInt(Integer::intValue).toArray());
  }
}
