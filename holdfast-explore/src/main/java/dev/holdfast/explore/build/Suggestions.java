package dev.holdfast.explore.build;

import dev.holdfast.explore.values.Values;
import dev.holdfast.runtime.Suggest;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.MethodSite;
import java.io.Serializable;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Values that the user proposes, in the settings or with {@link Suggest}. */
public final class Suggestions implements Serializable {
  private static final long serialVersionUID = 1L;

  /** By {@code Class#method(parameter)}, where the parameter is its name or its number from 0. */
  public final Map<String, List<String>> byParameter = new TreeMap<>();

  /** By the name of a type, with or without its package. */
  public final Map<String, List<String>> byType = new TreeMap<>();

  /** By source: clock, random, input, {@code env.NAME} or {@code property.NAME}. */
  public final Map<String, List<String>> bySource = new TreeMap<>();

  private transient @Nullable Map<Class<?>, List<Object>> parsedByType;

  List<Object> forParameter(Executable member, int position, Class<?> type) {
    Parameter parameter = member.getParameters()[position];
    List<String> texts = annotated(parameter);
    String method = member.getDeclaringClass().getName() + '#' + MethodSite.nameOf(member);
    for (String name : Arrays.asList(String.valueOf(position), parameter.getName())) {
      texts.addAll(named(byParameter, method + "(" + name + ")"));
    }
    return parse(texts, type);
  }

  List<Object> forType(Class<?> type) {
    if (parsedByType == null) {
      parsedByType = new HashMap<>();
    }
    return parsedByType.computeIfAbsent(
        type,
        none -> {
          List<String> texts = annotated(type);
          texts.addAll(named(byType, type.getName()));
          texts.addAll(
              Types.unbox(type) == type
                  ? Collections.emptyList()
                  : named(byType, Types.unbox(type).getName()));
          return parse(texts, type);
        });
  }

  private static List<String> annotated(AnnotatedElement element) {
    Suggest suggest = element.getAnnotation(Suggest.class);
    return new ArrayList<>(Arrays.asList(suggest == null ? new String[0] : suggest.value()));
  }

  private static List<String> named(Map<String, List<String>> table, String fullName) {
    List<String> texts = new ArrayList<>();
    String full = "." + fullName.replace('$', '.');
    table.forEach(
        (name, values) ->
            texts.addAll(
                full.endsWith("." + name.replace('$', '.')) ? values : Collections.emptyList()));
    return texts;
  }

  /**
   * For a type that is no literal the texts stay as they are, to be given to whatever makes one.
   */
  private static List<Object> parse(List<String> texts, Class<?> type) {
    List<Object> values = new ArrayList<>();
    for (String text : texts) {
      Optional.ofNullable(Values.canMake(type) ? Values.parse(text, type) : text)
          .ifPresent(values::add);
    }
    return values;
  }
}
