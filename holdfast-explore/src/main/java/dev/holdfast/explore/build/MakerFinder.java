package dev.holdfast.explore.build;

import dev.holdfast.worker.scenario.FieldOp;
import dev.holdfast.worker.scenario.Invoke;
import dev.holdfast.worker.scenario.NewArray;
import dev.holdfast.worker.scenario.NewStub;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the ways to get a value of a type. */
final class MakerFinder {
  private static final int MOST_RELATIVES = 60;

  private final Catalog catalog;
  private final Want want;
  private final Makers found = new Makers();

  MakerFinder(Catalog catalog, Want want) {
    this.catalog = catalog;
    this.want = want;
  }

  Makers find() {
    if (want.sort == Want.Sort.ARRAY) {
      Want element = want.parts.get(0);
      if (catalog.access.canName(element.erased)) {
        found.own.add(catalog.add(new NewArray(element.erased), want, element));
      }
    } else if (want.sort != Want.Sort.OBJECT) {
      addContainers();
    } else if (!catalog.isEdge(want.erased)) {
      addFromJdk();
      if (!Types.isJdk(want.erased)) {
        addFromProgram();
      }
      addLambdas();
      addFiller();
    }
    boolean isAbstract = Modifier.isAbstract(want.erased.getModifiers());
    boolean lacksPlainWay = found.own.isEmpty() && found.related.isEmpty();
    if (((lacksPlainWay && isAbstract) || catalog.isEdge(want.erased))
        && catalog.canStub(want.erased)) {
      found.own.add(catalog.add(new NewStub(want.erased), want));
    }
    return found;
  }

  private void addContainers() {
    Want first = want.parts.isEmpty() ? catalog.want(String.class) : want.parts.get(0);
    for (Container.Form form : Container.Form.fitting(want.erased)) {
      Op op = new Container(form, want.type);
      Move move = want.sort == Want.Sort.MAP ? catalog.add(op, want) : catalog.add(op, want, first);
      (found.own.isEmpty() ? found.own : found.roundabout).add(move);
    }
    if (want.sort == Want.Sort.MAP) {
      Want value = want.parts.size() == 2 ? want.parts.get(1) : first;
      found.put =
          catalog.add(
              Invoke.of(Map.class, "put", Object.class, Object.class), value, want, first, value);
    }
  }

  private void addFromJdk() {
    JdkMakers.ALL.forEach(
        (op, suggestions) -> {
          boolean needsOrder = Types.erase(op.type()) == Comparator.class && !want.parts.isEmpty();
          if (want.erased.isAssignableFrom(Types.erase(op.type()))
              && (!needsOrder || Comparable.class.isAssignableFrom(want.parts.get(0).erased))) {
            Move move = Objects.requireNonNull(catalog.moveOf(op));
            for (int i = 0; i < suggestions.length && move.suggestionsFor(i).isEmpty(); i++) {
              Collections.addAll(move.suggestionsFor(i), suggestions[i]);
            }
            boolean wraps = move.inputCount() > 0 && move.input(0).sort == Want.Sort.OBJECT;
            (wraps && !found.own.isEmpty() ? found.roundabout : found.own).add(move);
          }
        });
  }

  private void addFiller() {
    if (want.erased == Properties.class) {
      found.put =
          catalog.moveOf(Invoke.of(Properties.class, "setProperty", String.class, String.class));
    } else if (want.erased == BitSet.class) {
      found.put = catalog.moveOf(Invoke.of(BitSet.class, "set", int.class));
    }
  }

  private void addLambdas() {
    Method method = Lambda.methodOf(want.erased);
    boolean isMeantForLambdas =
        want.erased.isAnnotationPresent(FunctionalInterface.class) || !Types.isJdk(want.erased);
    if (method == null || !isMeantForLambdas || !catalog.access.canName(want.erased)) {
      return;
    }
    Want result = catalog.want(Types.resolve(method.getGenericReturnType(), want.type));
    Type[] parameters = method.getGenericParameterTypes();
    if (result.erased != void.class) {
      found.own.add(catalog.add(new Lambda(want.type, method), want, result));
    }
    if (result.erased == void.class
        || (parameters.length > 0
            && catalog.want(Types.resolve(parameters[0], want.type)) == result)) {
      found.own.add(catalog.add(new Lambda(want.type, method), want));
    }
  }

  private void addFromProgram() {
    Set<String> holders = new LinkedHashSet<>();
    List<String> family = catalog.index.family(want.erased.getName());
    family = family.subList(0, Math.min(family.size(), MOST_RELATIVES));
    holders.addAll(family);
    Members.nestedClasses(want.erased).forEach(nested -> holders.add(nested.getName()));
    family.forEach(
        name -> catalog.index.giversOf(name).stream().limit(MOST_RELATIVES).forEach(holders::add));
    for (String name : holders.stream().limit(2L * MOST_RELATIVES).collect(Collectors.toList())) {
      Class<?> holder = catalog.load(name);
      if (holder != null && catalog.access.canName(holder)) {
        addMembersOf(holder);
      }
    }
  }

  private void addMembersOf(Class<?> holder) {
    boolean isRelative = want.erased.isAssignableFrom(holder);
    if (isRelative) {
      Members.constructors(holder)
          .forEach(constructor -> add(constructor, catalog.call(constructor, holder)));
    }
    for (Method method : Members.methods(holder)) {
      boolean isFluent = isRelative && !Modifier.isStatic(method.getModifiers());
      if (want.erased.isAssignableFrom(method.getReturnType()) && !isFluent) {
        add(method, catalog.call(method, holder));
      }
    }
    for (Field field : Members.fields(holder)) {
      boolean isConstant =
          Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers());
      if (isConstant
          && want.erased.isAssignableFrom(field.getType())
          && catalog.access.canUse(field)) {
        add(field, catalog.moveOf(FieldOp.read(field)));
      }
    }
  }

  private void add(Member member, @Nullable Move move) {
    if (move == null) {
      return;
    }
    Class<?> home = member.getDeclaringClass();
    boolean isOwn =
        home == want.erased
            || home.getEnclosingClass() == want.erased
            || want.erased.getEnclosingClass() == home;
    boolean isPublic =
        Modifier.isPublic(member.getModifiers()) || !Modifier.isPublic(want.erased.getModifiers());
    (!isPublic
            ? found.roundabout
            : isOwn ? found.own : move.hasReceiver ? found.roundabout : found.related)
        .add(move);
  }
}
