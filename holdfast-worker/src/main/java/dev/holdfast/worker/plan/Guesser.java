package dev.holdfast.worker.plan;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes an object with a constructor, factory or builder, and then setters. */
final class Guesser {
  private static final int MOST_ELEMENTS = 8;

  private final Assembly assembly;
  private final Surface surface;
  private final Node node;
  private final Class<?> type;

  /** The values of fields by name: those that the call used, then those that it did not. */
  private final Map<String, @Nullable Object> values = new HashMap<>();

  private final Set<String> unset;

  Guesser(Assembly assembly, Flows flows, Node node, Class<?> type) {
    this.assembly = assembly;
    surface = flows.surfaceOf(type, assembly.access);
    this.node = node;
    this.type = type;
    values.putAll(assembly.call.unusedFields.getOrDefault(node, Collections.emptyMap()));
    values.putAll(node.fields);
    unset = new HashSet<>(node.fields.keySet());
  }

  /** The step that makes the object with the maker of the given rank, or -1 if there is none. */
  int make(int rank) {
    List<Invoke> makers = new ArrayList<>(surface.makers);
    if (makers.isEmpty()) {
      return -1;
    }
    Map<Invoke, Double> scores = new HashMap<>();
    makers.sort(Comparator.comparingDouble(maker -> -scores.computeIfAbsent(maker, this::score)));
    Invoke maker = makers.get(Math.min(rank, makers.size() - 1));
    return assembly.add(maker, inputsFor(maker, -1, null));
  }

  /** Sets the used fields that the maker left out. */
  void finish(int object) {
    for (String name : new ArrayList<>(node.fields.keySet())) {
      Field field = Fields.find(type, name);
      Object value = node.fields.get(name);
      if (field != null && unset.contains(name)) {
        set(object, field, value);
      }
    }
  }

  private void set(int object, Field field, @Nullable Object value) {
    List<List<@Nullable Object>> elements = elementsOf(value);
    Invoke adder = elements.size() > MOST_ELEMENTS ? null : setter(field.getName(), true);
    Invoke setter = setter(field.getName(), false);
    Invoke getter =
        assembly.tactic == Tactic.OPEN_COLLECTIONS
            ? collectionGetter(type, field, assembly.access)
            : null;
    if (getter != null && setter == null && elements.size() <= MOST_ELEMENTS) {
      for (List<@Nullable Object> element : elements) {
        int added = assembly.value(element.get(0), Object.class);
        assembly.add(
            Invoke.of(Collection.class, "add", Object.class), assembly.add(getter, object), added);
      }
    } else if (setter != null && (adder == null || elements.isEmpty())) {
      assembly.add(setter, inputsFor(setter, object, null));
    } else if (adder != null) {
      elements.forEach(element -> assembly.add(adder, inputsFor(adder, object, element)));
    } else if (assembly.access.canUse(field)
        && assembly.access.canName(field.getDeclaringClass())
        && !Modifier.isFinal(field.getModifiers())) {
      assembly.add(FieldOp.write(field), object, assembly.value(value, field.getType()));
    } else if (value instanceof Node && (assembly.isCollaborator(value) || isInjected(field))) {
      assembly.addInjection(object, type, field, (Node) value);
    } else if (assembly.tactic.restores) {
      assembly.addPrivateWrite(object, field, value);
    }
  }

  static @Nullable Invoke collectionGetter(Class<?> type, Field field, Access access) {
    for (Method method : type.getMethods()) {
      if (method.getName().equalsIgnoreCase("get" + field.getName())
          && method.getParameterCount() == 0
          && Collection.class.isAssignableFrom(method.getReturnType())) {
        return Invoke.find(method, type, access);
      }
    }
    return null;
  }

  private static boolean isInjected(Field field) {
    return Arrays.stream(field.getAnnotations())
        .anyMatch(
            each -> each.annotationType().getSimpleName().matches("Autowired|Inject|Resource|EJB"));
  }

  private double score(Invoke maker) {
    double score = maker.target.isAnnotationPresent(Deprecated.class) ? -2 : 0;
    score -= Modifier.isPublic(maker.target.getModifiers()) ? 0 : 0.3;
    Set<String> fed = new HashSet<>();
    for (int input = 0; input < maker.inputCount(); input++) {
      Class<?> parameter = Types.erase(maker.inputType(input));
      double gain = parameter.isPrimitive() ? -1 : -2;
      for (Feed feed : surface.feedsOf(maker)) {
        if (feed.input == input && isUsable(feed, parameter) && fed.add(feed.field)) {
          boolean isUsed = node.fields.containsKey(feed.field);
          gain = Math.max(gain, 0) + (!isUsed ? 0.1 : setter(feed.field, false) == null ? 6 : 1);
        }
      }
      score += gain - 0.2;
    }
    return score;
  }

  private boolean isUsable(Feed feed, Class<?> parameter) {
    if (feed.adds() || !values.containsKey(feed.field)) {
      return false;
    }
    // A copy constructor only puts the question off.
    return feed.inputField == null
        ? assembly.fits(values.get(feed.field), parameter)
        : !parameter.isAssignableFrom(type) && parameter.getSimpleName().endsWith("Builder");
  }

  private @Nullable Invoke setter(String field, boolean adds) {
    for (Invoke setter : surface.settersOf(field)) {
      for (Feed feed : surface.feedsOf(setter)) {
        if (feed.field.equals(field)
            && feed.input > 0
            && feed.inputField == null
            && feed.adds() == adds
            && (adds || isUsable(feed, Types.erase(setter.inputType(feed.input))))) {
          return setter;
        }
      }
    }
    return null;
  }

  /** Pass the object's step for a setter, and the element's parts for an adder. */
  private int[] inputsFor(Invoke call, int object, @Nullable List<@Nullable Object> element) {
    int[] inputs = new int[call.inputCount()];
    for (int input = 0; input < inputs.length; input++) {
      inputs[input] = input == 0 && object >= 0 ? object : inputFor(call, input, element);
    }
    return inputs;
  }

  private int inputFor(Invoke call, int input, @Nullable List<@Nullable Object> element) {
    Class<?> parameter = Types.erase(call.inputType(input));
    List<Feed> feeds = new ArrayList<>(surface.feedsOf(call));
    feeds.removeIf(feed -> feed.input != input);
    feeds.sort(Comparator.comparing(feed -> !node.fields.containsKey(feed.field)));
    Node builder = new Node(Node.Kind.OBJECT, parameter.getName());
    for (Feed feed : feeds) {
      if (feed.adds() && element != null && feed.elementPart < element.size()) {
        return assembly.value(element.get(feed.elementPart), parameter);
      } else if (isUsable(feed, parameter)) {
        Object value = values.get(feed.field);
        boolean isUsed = unset.remove(feed.field);
        if (feed.inputField == null) {
          return assembly.value(value, parameter);
        } else if (isUsed || (value != null && !(value instanceof Node))) {
          builder.fields.put(feed.inputField, value);
        }
      }
    }
    return builder.fields.isEmpty() && !(input == 0 && call.hasReceiver())
        ? assembly.anyValue(parameter)
        : assembly.value(builder, parameter);
  }

  /** What was added to a JDK collection or put into a map, each as a list of arguments. */
  static List<List<@Nullable Object>> elementsOf(@Nullable Object value) {
    List<List<@Nullable Object>> elements = new ArrayList<>();
    Node node = value instanceof Node ? (Node) value : null;
    if (node != null && node.kind == Node.Kind.ARRAY && node.elements() instanceof Object[]) {
      Arrays.stream((Object[]) node.elements()).forEach(each -> elements.add(Arrays.asList(each)));
    }
    for (Call call : node == null ? Collections.<Call>emptyList() : node.calls) {
      if (call.name.matches("add|put|singleton.*")) {
        elements.add(call.arguments);
      } else {
        call.arguments.stream()
            .filter(Objects::nonNull)
            .forEach(each -> elements.addAll(elementsOf(each)));
      }
    }
    return elements;
  }
}
