package dev.holdfast.worker.observe;

import dev.holdfast.runtime.Xml;
import dev.holdfast.worker.observe.Interview.Answer;
import dev.holdfast.worker.observe.Interview.Disturbed;
import dev.holdfast.worker.scenario.ArrayOp;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Stubs;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ProgramLoader;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Looks at an object through its accessors, and lists all that a test could assert about it. */
final class Facts {
  private static final int DEEPEST = 3;

  /** How many levels of nested arrays and JDK containers are described. */
  private static final int MAX_CONTAINER_DEPTH = 8;

  private static final int LARGEST_VALUE = 20_000;
  private static final int LONGEST_ELEMENT = 150;
  private static final int LONGEST_ARRAY = 48;
  private static final int LONGEST_COLLECTION = 12;
  private static final int ELEMENTS_LOOKED_AT = 3;
  static final Pattern IDENTITY =
      Pattern.compile("@[0-9a-f]{5,8}\\b|\\$\\$Lambda|\\$Proxy\\d|hashCode: \\d");

  private final Trial trial;
  private final Accessors accessors;
  private final Access access;
  private final List<String> ignoredNames;
  private final Predicate<String> holdsSecret;
  private final List<Fact> found = new ArrayList<>();
  private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Interview interview;

  /** Tokens are numbered, because hashing tokens that contain each other takes exponential time. */
  private final Map<List<Object>, Integer> tokenIds = new HashMap<>();

  Facts(
      Trial trial,
      Accessors accessors,
      Access access,
      List<String> ignoredNames,
      Predicate<String> holdsSecret) {
    this.holdsSecret = holdsSecret;
    this.trial = trial;
    this.accessors = accessors;
    interview = new Interview(trial, accessors, visited::add);
    this.access = access;
    this.ignoredNames = ignoredNames;
  }

  List<Fact> about(Query subject, @Nullable Object value) throws Disturbed {
    begin();
    describe(subject, value, Collections.emptySet(), 0);
    return new ArrayList<>(found);
  }

  List<Fact> aboutStaticsOf(Class<?> type) throws Disturbed {
    begin();
    for (Op accessor : accessors.of(type)) {
      if (inputCount(accessor) == 0) {
        ask(Query.of(accessor), new Object[0], Collections.emptySet(), 1);
      }
    }
    return new ArrayList<>(found);
  }

  /** Whether the object can change with no probe to report it. */
  boolean mayChangeUnheard(Object value) {
    return !ProgramLoader.loaded(value.getClass())
        || (!(value instanceof Throwable)
            && accessors.of(value.getClass()).stream().anyMatch(Accessors::isOfJdk));
  }

  private void begin() {
    found.clear();
    visited.clear();
    interview.begin();
  }

  private void describe(Query query, @Nullable Object value, Set<Object> seen, int depth)
      throws Disturbed {
    if (value instanceof String) {
      describeText(query, (String) value, seen, depth);
    } else if (value == null || Literals.canSpell(value, access)) {
      add(query, value, seen, depth);
    } else if (trial.run.stepOf(value) >= 0 && depth > 0 && !value.getClass().isArray()) {
      // That it is the same object says nothing of what happened inside it.
      Set<Object> assigned = new HashSet<>(seen);
      assigned.removeIf(
          token -> token instanceof Watch.Place && !trial.watch.written.contains(token));
      add(query, Query.step(trial.run.stepOf(value)), assigned, depth);
      if (Types.isJdk(value.getClass()) && visited.add(value)) {
        describeJdk(query, value, seen, depth);
      }
    } else if (depth > MAX_CONTAINER_DEPTH
        || Stubs.typeOf(value) != null
        || (depth > 0 && value instanceof InputStream)) {
      return;
    } else if (!visited.add(value)) {
      if (trial.watch.isSingleton(value) && access.canName(value.getClass())) {
        add(query.then(Invoke.of(Object.class, "getClass")), value.getClass(), seen, depth + 1);
      }
    } else if (value.getClass().isArray()) {
      describeArray(query, value, seen, depth);
    } else if (Types.isJdk(value.getClass())) {
      describeJdk(query, value, seen, depth);
    } else if (depth < DEEPEST) {
      describeObject(query, value, seen, depth);
    }
  }

  private void describeText(Query query, String text, Set<Object> seen, int depth) {
    if (IDENTITY.matcher(text).find() || holdsSecret.test(text)) {
      return;
    }
    if (text.length() <= LARGEST_VALUE) {
      add(query, text, seen, depth);
    } else {
      add(query.then(Invoke.of(String.class, "length")), text.length(), with(seen, "size"), depth);
      add(
          query.then(Invoke.of(String.class, "hashCode")),
          text.hashCode(),
          with(seen, "hash"),
          depth);
    }
  }

  private void describeArray(Query query, Object array, Set<Object> seen, int depth)
      throws Disturbed {
    Class<?> type = array.getClass();
    int length = Array.getLength(array);
    Set<Object> whole = withWhole(seen, array);
    boolean isPrimitive = type.getComponentType().isPrimitive();
    boolean isGrid =
        type.getComponentType().isArray()
            && type.getComponentType().getComponentType().isPrimitive();
    if (isPrimitive || isGrid) {
      long cells = isGrid ? 0 : length;
      for (Object row : isGrid ? (Object[]) array : new Object[0]) {
        cells += row == null ? 0 : Array.getLength(row);
        whole.add(row == null ? this : new Watch.Place(row, null));
      }
      Op hash =
          Invoke.of(
              Arrays.class, isGrid ? "deepHashCode" : "hashCode", isGrid ? Object[].class : type);
      if (cells <= LARGEST_VALUE) {
        add(query, Literals.copyOf(array), whole, depth);
      } else {
        ask(query.then(hash), new Object[] {array}, whole, depth);
      }
      return;
    }
    if (length <= LONGEST_ARRAY
        && access.canName(type)
        && allLiterals(Arrays.asList((Object[]) array))) {
      add(query, Literals.copyOf(array), whole, depth);
      return;
    }
    add(query.then(ArrayOp.length(type)), length, with(whole, "size"), depth);
    for (int i = 0; i < Math.min(length, ELEMENTS_LOOKED_AT); i++) {
      describe(
          query.then(ArrayOp.element(type, i)), Array.get(array, i), with(whole, i), depth + 1);
    }
  }

  private void describeJdk(Query query, Object value, Set<Object> seen, int depth)
      throws Disturbed {
    Set<Object> whole = withWhole(seen, value);
    if (value instanceof ByteArrayOutputStream) {
      describeBuffer(query, (ByteArrayOutputStream) value, whole, depth);
      return;
    }
    if (value instanceof Element || value instanceof Document) {
      ask(
          query.then(Invoke.of(Xml.class, "text", org.w3c.dom.Node.class)),
          new Object[] {value},
          whole,
          depth);
      return;
    }
    if (value instanceof Optional
        && allLiterals(Collections.singleton(((Optional<?>) value).orElse(null)))) {
      add(query, value, whole, depth);
      return;
    }
    if ((value instanceof List || value instanceof Set) && isShortAndLiteral(value)) {
      List<Object> copy = new ArrayList<>((Collection<?>) value);
      if (value instanceof Set) {
        copy.sort(Comparator.comparing(String::valueOf));
      }
      add(query, value instanceof Set ? new LinkedHashSet<>(copy) : copy, whole, depth);
      return;
    }
    for (Op accessor : accessors.of(value.getClass())) {
      ask(query.then(accessor), new Object[] {value}, with(whole, nameOf(accessor)), depth);
    }
    describeElements(query, value, whole, depth);
  }

  /** Bytes that are mostly text read best as text. */
  private void describeBuffer(
      Query query, ByteArrayOutputStream buffer, Set<Object> seen, int depth) throws Disturbed {
    byte[] bytes = buffer.toByteArray();
    long odd =
        IntStream.range(0, bytes.length)
            .filter(i -> bytes[i] < ' ' && "\t\r\n".indexOf(bytes[i]) < 0)
            .count();
    if (odd > 0 && odd * 3 < bytes.length) {
      String charset = StandardCharsets.ISO_8859_1.name();
      Op decode = Invoke.of(ByteArrayOutputStream.class, "toString", String.class);
      ask(query.then(decode, Query.literal(charset)), new Object[] {buffer, charset}, seen, depth);
    } else {
      Op content = Invoke.of(ByteArrayOutputStream.class, odd == 0 ? "toString" : "toByteArray");
      ask(query.then(content), new Object[] {buffer}, seen, depth);
    }
  }

  private boolean isShortAndLiteral(Object collection) {
    try {
      return ((Collection<?>) collection).size() <= LONGEST_COLLECTION
          && allLiterals((Collection<?>) collection);
    } catch (RuntimeException viewIsStale) {
      return false;
    }
  }

  private void describeElements(Query query, Object value, Set<Object> seen, int depth)
      throws Disturbed {
    List<Object> keys = new ArrayList<>();
    if (value instanceof List) {
      IntStream.range(0, ELEMENTS_LOOKED_AT).forEach(keys::add);
    } else if (value instanceof Map && Types.isJdk(value.getClass())) {
      ((Map<?, ?>) value)
          .keySet().stream()
              .filter(key -> key != null && Literals.canSpell(key, access))
              .sorted(Comparator.comparing(String::valueOf))
              .limit(ELEMENTS_LOOKED_AT)
              .forEach(keys::add);
    }
    for (Object key : keys) {
      Op get =
          value instanceof List
              ? Invoke.of(List.class, "get", int.class)
              : Invoke.of(Map.class, "get", Object.class);
      ask(
          query.then(get, Query.literal(key)),
          new Object[] {value, key},
          with(seen, key),
          depth + 1);
    }
  }

  private void describeObject(Query query, Object value, Set<Object> seen, int depth)
      throws Disturbed {
    // All of this object's own facts come first: the objects that it leads to could use up the
    // rest.
    List<Answer> answers = new ArrayList<>();
    for (Op accessor : accessors.of(value.getClass())) {
      int inputs = inputCount(accessor);
      if (!hasReceiver(accessor) || isIgnored(accessor) || isBystandersInternal(accessor, query)) {
        continue;
      }
      if (inputs == 1) {
        Set<Object> read =
            Accessors.isOfJdk(accessor) && accessor instanceof Invoke
                ? with(seen, nameOf(accessor))
                : seen;
        answers.add(interview.answer(query.then(accessor), new Object[] {value}, read));
      } else if (depth == 0) {
        answers.add(interview.answerWithKeys(query, value, (Invoke) accessor, seen));
      }
    }
    for (Answer answer : answers) {
      // An accessor that reads nothing of the object gives the same whatever the act did.
      if (answer != null && answer.seen.size() > seen.size() && answer.value != value) {
        describe(answer.query, answer.value, answer.seen, depth + 1);
      }
    }
  }

  private void ask(Query query, @Nullable Object[] inputs, Set<Object> seen, int depth)
      throws Disturbed {
    Answer answer = interview.answer(query, inputs, seen);
    if (answer != null) {
      describe(query, answer.value, answer.seen, depth);
    }
  }

  /**
   * A field that is not public, of an object that the act neither takes nor gives: often a cache.
   */
  private boolean isBystandersInternal(Op accessor, Query owner) {
    int step = owner.rootStep();
    return step >= 0
        && accessor instanceof FieldOp
        && !Modifier.isPublic(((FieldOp) accessor).field.getModifiers())
        && step != trial.run.scenario.actIndex()
        && !trial.run.scenario.act().uses(step);
  }

  private boolean isIgnored(Op accessor) {
    if (ignoredNames.isEmpty()) {
      return false;
    }
    String name = nameOf(accessor);
    return name.equals("toString")
        || ignoredNames.stream()
            .anyMatch(name.replaceFirst("^(get|is)(?=[A-Z])", "")::equalsIgnoreCase);
  }

  private static String nameOf(Op accessor) {
    return accessor instanceof FieldOp
        ? ((FieldOp) accessor).field.getName()
        : ((Invoke) accessor).target.getName();
  }

  private static boolean hasReceiver(Op accessor) {
    return accessor instanceof FieldOp
        ? !((FieldOp) accessor).isStatic()
        : ((Invoke) accessor).hasReceiver();
  }

  private static int inputCount(Op accessor) {
    return accessor instanceof FieldOp
        ? hasReceiver(accessor) ? 1 : 0
        : ((Invoke) accessor).inputCount();
  }

  private boolean allLiterals(Collection<?> values) {
    return values.stream()
        .allMatch(
            each ->
                Literals.canSpell(each, access)
                    && !(each instanceof String
                        && (((String) each).length() > LONGEST_ELEMENT
                            || holdsSecret.test((String) each))));
  }

  /** Adds a token for one part of a value; all views of one collection get the same. */
  private Set<Object> with(Set<Object> seen, Object part) {
    Set<Object> more = new HashSet<>(seen);
    more.add(
        tokenIds.computeIfAbsent(Arrays.asList(part, new HashSet<>(seen)), key -> tokenIds.size()));
    return more;
  }

  /** Adds the array or JDK object itself, unless it is only a view or copy of what was read. */
  private Set<Object> withWhole(Set<Object> seen, Object value) {
    Set<Object> more = new HashSet<>(seen);
    Watch.Place whole = new Watch.Place(value, null);
    if (seen.isEmpty() || trial.watch.wasWritten(whole)) {
      more.add(whole);
    }
    return more;
  }

  private void add(Query query, @Nullable Object expected, Set<Object> seen, int depth) {
    found.add(new Fact(new ValueCheck(query, expected), seen, depth));
  }
}
