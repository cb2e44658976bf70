package dev.holdfast.worker.plan;

import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The calls by which tests in one package can make and set up objects of one class. */
final class Surface {
  private static final int MOST_FEEDS_OF_A_SETTER = 6;

  final List<Invoke> makers;

  private final Class<?> type;
  private final Access access;
  private final Flows flows;
  private final Map<Invoke, List<Feed>> feeds = new HashMap<>();
  private final Map<String, List<Invoke>> settersByField = new HashMap<>();

  Surface(Class<?> type, Access access, Flows flows) {
    this.type = type;
    this.access = access;
    this.flows = flows;
    makers = findMakers();
    findSetters();
  }

  List<Feed> feedsOf(Invoke call) {
    return feeds.computeIfAbsent(call, each -> flows.into(type, each.target));
  }

  /** Those that set the field or add to it, the plainest first. */
  List<Invoke> settersOf(String field) {
    return settersByField.getOrDefault(field, Collections.emptyList());
  }

  private List<Invoke> findMakers() {
    List<Executable> candidates = new ArrayList<>(Members.constructors(type));
    List<Class<?>> homes = new ArrayList<>(Types.supertypes(type));
    if (type.getEnclosingClass() != null) {
      homes.add(type.getEnclosingClass());
    }
    for (Class<?> home : homes) {
      for (Method method :
          Types.isJdk(home) ? Collections.<Method>emptyList() : Members.methods(home)) {
        if (Modifier.isStatic(method.getModifiers())
            && method.getReturnType().isAssignableFrom(type)
            && (method.getReturnType() == type || !flows.into(type, method).isEmpty())
            && !Arrays.asList(method.getParameterTypes()).contains(type)) {
          candidates.add(method);
        }
      }
    }
    for (Class<?> builder : Members.nestedClasses(type)) {
      Members.methods(builder).stream()
          .filter(method -> method.getReturnType() == type && method.getParameterCount() == 0)
          .forEach(candidates::add);
    }
    if (type.getSimpleName().endsWith("Builder") && type.getEnclosingClass() != null) {
      Members.methods(type.getEnclosingClass()).stream()
          .filter(method -> method.getName().equals("builder") && method.getReturnType() == type)
          .forEach(candidates::add);
    }
    List<Invoke> found = new ArrayList<>();
    for (Executable candidate : candidates) {
      Invoke maker = Invoke.find(candidate, candidate.getDeclaringClass(), access);
      if (maker != null) {
        found.add(maker);
      }
    }
    return found;
  }

  private void findSetters() {
    List<Invoke> setters = new ArrayList<>();
    for (Class<?> owner : Types.supertypes(type)) {
      for (Method method :
          Types.isJdk(owner) ? Collections.<Method>emptyList() : Members.methods(owner)) {
        Invoke setter = looksLikeSetter(method) ? Invoke.find(method, type, access) : null;
        if (setter != null && feedsOf(setter).size() <= MOST_FEEDS_OF_A_SETTER) {
          setters.add(setter);
        }
      }
    }
    setters.sort(
        Comparator.comparingInt(Invoke::inputCount).thenComparingInt(each -> feedsOf(each).size()));
    for (Invoke setter : setters) {
      feedsOf(setter).stream()
          .map(feed -> feed.field)
          .distinct()
          .forEach(
              field ->
                  settersByField.computeIfAbsent(field, name -> new ArrayList<>()).add(setter));
    }
  }

  private boolean looksLikeSetter(Method method) {
    return !Modifier.isStatic(method.getModifiers())
        && method.getParameterCount() > 0
        && method.getParameterCount() <= 3
        && (method.getReturnType() == void.class
            || method.getReturnType().isAssignableFrom(type)
            || method.getName().matches("(set|add|put)([A-Z].*)?"));
  }
}
