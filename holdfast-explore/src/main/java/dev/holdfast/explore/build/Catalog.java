package dev.holdfast.explore.build;

import dev.holdfast.agent.edge.Edge;
import dev.holdfast.agent.rules.Rules;
import dev.holdfast.worker.scenario.CallPattern;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Literal;
import dev.holdfast.worker.scenario.NewArray;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.StubAnswer;
import dev.holdfast.worker.scenario.StubCall;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.MethodSite;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that the tests of one class can build and call. Everything is found on first use. */
public final class Catalog {
  private static final Pattern INJECTED =
      Pattern.compile("Inject|Autowired|Resource|EJB|PersistenceContext|Value");
  private static final Pattern MODIFIER =
      Pattern.compile("(add|put|set|append|push|offer|insert|register|with).*");

  /** The JDK types whose methods are worth calling on an object that the program gives. */
  private static final List<Class<?>> DRIVEN =
      Arrays.asList(
          Iterator.class,
          Iterable.class,
          Map.class,
          Map.Entry.class,
          Enumeration.class,
          Reader.class,
          Writer.class,
          InputStream.class,
          OutputStream.class,
          Comparator.class,
          Function.class,
          Supplier.class,
          Predicate.class,
          Consumer.class);

  public final Access access;

  final ProgramIndex index;

  private final ClassLoader loader;
  private final Rules rules;
  private final Suggestions suggestions;
  private final Wants wants;
  private final IdentityHashMap<Op, Move> byOp = new IdentityHashMap<>();
  private final Map<List<Object>, Optional<Move>> calls = new HashMap<>();
  private final Map<Class<?>, List<Move>> callsByClass = new HashMap<>();
  private final Map<Class<?>, List<Move>> modifiersByClass = new HashMap<>();
  private final Map<Class<?>, List<Move>> injectionsByClass = new HashMap<>();
  private final Map<Class<?>, List<Move>> simpleCallsByClass = new HashMap<>();
  private final Map<Class<?>, List<Move>> questionsByClass = new HashMap<>();
  private final Set<String> missing = new TreeSet<>();
  private final Set<String> banned;

  /**
   * @param banned Class#method of those that must not be called
   */
  public Catalog(
      ClassLoader loader,
      ProgramIndex index,
      Access access,
      Rules rules,
      Suggestions suggestions,
      Set<String> banned) {
    this.loader = loader;
    this.index = index;
    this.access = access;
    this.rules = rules;
    this.suggestions = suggestions;
    this.banned = banned;
    wants = new Wants(access);
  }

  public static String labelOf(Invoke call) {
    return call.target.getDeclaringClass().getName() + '#' + MethodSite.nameOf(call.target);
  }

  public Want want(Type type) {
    return wants.of(type);
  }

  /** The classes that could not be loaded. */
  public Set<String> missing() {
    return missing;
  }

  public void noteMissing(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof TypeNotPresentException) {
      missing.add(((TypeNotPresentException) failure).typeName());
    } else if (failure instanceof NoClassDefFoundError && !message.contains(" ")) {
      missing.add(message.replace('/', '.'));
    }
  }

  public @Nullable Class<?> load(String name) {
    try {
      Class<?> type = Types.load(name, loader);
      // These fail, as the listing of its members does, if a class that it mentions is absent.
      Object[] unused = {
        type.getDeclaredMethods(), type.getDeclaredConstructors(), type.getCanonicalName()
      };
      return type;
    } catch (ClassNotFoundException | LinkageError e) {
      noteMissing(e);
      return null;
    }
  }

  /** Null for a literal, and for whatever else has nothing to vary. */
  public @Nullable Move moveOf(Op op) {
    Move known = op instanceof Literal ? null : byOp.get(op);
    if (known != null
        || !(op instanceof Invoke || op instanceof FieldOp || op instanceof NewArray)) {
      return known;
    }
    int inputs = 1;
    if (op instanceof Invoke) {
      inputs = ((Invoke) op).inputCount();
    } else if (op instanceof FieldOp) {
      inputs = (((FieldOp) op).isStatic() ? 0 : 1) + (((FieldOp) op).writes ? 1 : 0);
    }
    return add(
        op,
        want(op.type()),
        IntStream.range(0, inputs).mapToObj(i -> want(op.inputType(i))).toArray(Want[]::new));
  }

  /** How a test calls the member on this class, if it can. */
  public @Nullable Move call(Executable member, Class<?> receiver) {
    return calls
        .computeIfAbsent(
            Arrays.asList(member, receiver), key -> Optional.ofNullable(findCall(member, receiver)))
        .orElse(null);
  }

  private @Nullable Move findCall(Executable member, Class<?> receiver) {
    try {
      Invoke call = Invoke.find(member, receiver, access);
      if (call == null || banned.contains(labelOf(call))) {
        return null;
      }
      Want[] inputs = new Want[call.inputCount()];
      Arrays.setAll(
          inputs,
          i ->
              want(
                  i == 0 && call.hasReceiver()
                      ? receiver
                      : Types.resolve(call.inputType(i), receiver)));
      Move move = add(call, want(Types.resolve(call.type(), receiver)), inputs);
      int first = call.hasReceiver() ? 1 : 0;
      for (int i = first; i < inputs.length; i++) {
        move.suggestionsFor(i).addAll(suggestions.forParameter(member, i - first, inputs[i].boxed));
      }
      return move;
    } catch (LinkageError | TypeNotPresentException e) {
      noteMissing(e);
      return null;
    }
  }

  /** The methods worth calling on an object of this class. */
  public List<Move> callsOn(Class<?> type) {
    List<Move> known = callsByClass.get(type);
    if (known == null) {
      known =
          type.isArray() || Proxy.isProxyClass(type) || type.getName().contains("$MockitoMock$")
              ? Collections.emptyList()
              : findCallsOn(type);
      callsByClass.put(type, known);
    }
    return known;
  }

  private List<Move> findCallsOn(Class<?> type) {
    List<Move> found = new ArrayList<>();
    Set<String> signatures = new HashSet<>();
    for (Class<?> owner : Types.supertypes(type)) {
      boolean isJdk = Types.isJdk(owner);
      if (isJdk
          && !(access.canName(owner)
              && DRIVEN.stream().anyMatch(driven -> driven.isAssignableFrom(owner)))) {
        continue;
      }
      for (Method method : Members.methods(owner)) {
        boolean isOpen =
            Modifier.isPublic(method.getModifiers())
                || (!isJdk && !Modifier.isPublic(owner.getModifiers()));
        if (isOpen
            && !Modifier.isStatic(method.getModifiers())
            && signatures.add(method.getName() + Arrays.toString(method.getParameterTypes()))
            && !(isJdk
                && (method.isDefault()
                    || method.getName().equals("hashCode")
                    || (Types.isJdk(type) && !owner.isInterface())))) {
          Optional.ofNullable(call(method, type)).ifPresent(found::add);
        }
      }
    }
    return found;
  }

  /**
   * The calls on it that take only literals. To build more would lead away from the class under
   * test.
   */
  public List<Move> simpleCallsOn(Class<?> type) {
    return simpleCallsByClass.computeIfAbsent(
        type,
        none ->
            callsOn(type).stream().filter(Move::takesOnlyLiterals).collect(Collectors.toList()));
  }

  /** The calls on it that take nothing, and give something. */
  public List<Move> questionsTo(Class<?> type) {
    return questionsByClass.computeIfAbsent(
        type,
        none ->
            callsOn(type).stream()
                .filter(move -> move.inputCount() == 1 && move.result.erased != void.class)
                .collect(Collectors.toList()));
  }

  /** The calls that set an object up, or give a changed copy of it. */
  public List<Move> modifiersOf(Class<?> type) {
    List<Move> known = modifiersByClass.get(type);
    if (known == null) {
      known = new ArrayList<>(Types.isJdk(type) ? Collections.emptyList() : callsOn(type));
      known.removeIf(move -> !modifies(move, type));
      for (Field field :
          Types.isJdk(type) ? Collections.<Field>emptyList() : Members.fields(type)) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL | Modifier.PUBLIC))
            == Modifier.PUBLIC) {
          known.add(moveOf(FieldOp.write(field)));
        }
      }
      modifiersByClass.put(type, known);
    }
    return known;
  }

  private static boolean modifies(Move move, Class<?> type) {
    return move.result.erased == type
        || (move.inputCount() > 1
            && (move.result.erased == void.class
                || MODIFIER.matcher(((Invoke) move.op).target.getName()).matches()));
  }

  /** The writes that a dependency injector would make to a new object. */
  List<Move> injectionsInto(Class<?> type) {
    return injectionsByClass.computeIfAbsent(
        type,
        none ->
            Types.supertypes(type).stream()
                .filter(owner -> !Types.isJdk(owner))
                .flatMap(owner -> Members.fields(owner).stream())
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && isInjected(field))
                .map(field -> moveOf(FieldOp.write(field)))
                .collect(Collectors.toList()));
  }

  private static boolean isInjected(Field field) {
    return Arrays.stream(field.getDeclaredAnnotations())
        .anyMatch(
            annotation -> INJECTED.matcher(annotation.annotationType().getSimpleName()).matches());
  }

  /** Has a stub of the given type answer calls like this one. */
  public Move answering(StubCall call, List<StubAnswer.Way> ways) {
    Class<?> stubbed = Objects.requireNonNull(Stubs.typeOf(call.stub));
    CallPattern pattern = new CallPattern(call.method, call.arguments, access);
    return calls
        .computeIfAbsent(
            Arrays.asList(pattern, stubbed, ways),
            key -> {
              Want[] inputs = new Want[ways.size() + 1];
              Class<?>[] declared = call.method.getExceptionTypes();
              Want thrown = want(declared.length > 0 ? declared[0] : IllegalStateException.class);
              Want result = want(Types.resolve(call.method.getGenericReturnType(), stubbed));
              Arrays.setAll(
                  inputs,
                  i ->
                      i == 0
                          ? want(stubbed)
                          : ways.get(i - 1) == StubAnswer.Way.THROW ? thrown : result);
              return Optional.of(add(new StubAnswer(pattern, ways), want(void.class), inputs));
            })
        .get();
  }

  Makers makersOf(Want want) {
    if (want.makers == null) {
      want.makers = new MakerFinder(this, want).find();
    }
    return want.makers;
  }

  List<Object> suggestionsFor(Want want) {
    return suggestions.forType(want.boxed);
  }

  /** Whether the type is a collaborator, such as a database, that a test must not really use. */
  boolean isEdge(Class<?> type) {
    return !rules.includesClass(type.getName()) && Edge.stubTypeOfClass(type, rules) != null;
  }

  boolean canStub(Class<?> type) {
    return Stubs.canStub(type)
        && (!Stubs.hasFinalMethods(type) || isEdge(type))
        && access.canName(type)
        && !rules.isNeverStub(type.getName());
  }

  Move add(Op op, Want result, Want... inputs) {
    Move move = new Move(op, result, inputs);
    byOp.put(op, move);
    return move;
  }
}
