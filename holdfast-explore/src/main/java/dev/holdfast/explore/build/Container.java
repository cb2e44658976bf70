package dev.holdfast.explore.build;

import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JDK collection, iterator, stream or optional that holds the step's inputs. A map starts empty.
 */
public final class Container extends Op {
  /** The classes that are made, the most usual first. */
  @SuppressWarnings("JdkObsolete") // Only a LinkedList is a list, a queue and a deque at once.
  enum Form {
    LIST(ArrayList.class, ArrayList::new),
    SET(LinkedHashSet.class, LinkedHashSet::new),
    QUEUE(LinkedList.class, LinkedList::new),
    SORTED_SET(TreeSet.class, TreeSet::new),
    ITERATOR(ListIterator.class, List::listIterator),
    ENUMERATION(Enumeration.class, Collections::enumeration),
    STREAM(Stream.class, List::stream),
    OPTIONAL(Optional.class, elements -> elements.stream().findFirst()),
    MAP(LinkedHashMap.class, none -> new LinkedHashMap<>()),
    SORTED_MAP(TreeMap.class, none -> new TreeMap<>()),
    CONCURRENT_MAP(ConcurrentHashMap.class, none -> new ConcurrentHashMap<>());

    final Class<?> made;

    @SuppressWarnings("ImmutableEnumChecker") // None of them holds state.
    private final Function<List<Object>, Object> maker;

    Form(Class<?> made, Function<List<Object>, Object> maker) {
      this.made = made;
      this.maker = maker;
    }

    static List<Form> fitting(Class<?> type) {
      return type.getTypeParameters().length == 0
          ? Collections.emptyList()
          : Arrays.stream(values())
              .filter(form -> type.isAssignableFrom(form.made))
              .collect(Collectors.toList());
    }
  }

  final Form form;
  private final Type type;

  Container(Form form, Type type) {
    this.form = form;
    this.type = type;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public Type inputType(int index) {
    return type instanceof ParameterizedType
        ? ((ParameterizedType) type).getActualTypeArguments()[0]
        : Object.class;
  }

  @Override
  public Nature nature() {
    return Nature.INERT;
  }

  @Override
  public Object apply(@Nullable Object[] inputs, Run run) {
    return form.maker.apply(Arrays.asList(inputs));
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    return new Expr(text(inputs, syntax), type);
  }

  private String text(List<Expr> inputs, Syntax syntax) {
    Type element = inputType(0);
    List<Expr> elements = new ArrayList<>();
    for (Expr input : inputs) {
      boolean readsAsVarargs =
          inputs.size() == 1 && (input == Expr.NULL || input.erasure().isArray());
      elements.add(
          readsAsVarargs ? syntax.cast(input, Types.erase(element)) : syntax.as(input, element));
    }
    String arguments = "(" + Expr.list(elements) + ")";
    String list = syntax.name(Arrays.class) + ".asList" + arguments;
    switch (form) {
      case ITERATOR:
        return syntax.name(Arrays.class)
            + ".<"
            + syntax.name(element)
            + ">asList"
            + arguments
            + ".listIterator()";
      case ENUMERATION:
        return syntax.name(Collections.class) + ".enumeration(" + list + ")";
      case STREAM:
        return syntax.name(Stream.class) + ".of" + arguments;
      case OPTIONAL:
        return syntax.name(Optional.class)
            + (inputs.isEmpty() ? ".empty()" : ".of(" + elements.get(0).text + ")");
      default:
        return "new " + syntax.name(form.made) + "<>(" + (inputs.isEmpty() ? "" : list) + ")";
    }
  }
}
