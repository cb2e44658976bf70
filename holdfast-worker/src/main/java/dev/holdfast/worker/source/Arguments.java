package dev.holdfast.worker.source;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Spells a call's arguments so that the compiler picks the overload that was meant. */
public final class Arguments {
  private Arguments() {}

  /** The first {@code skipped} parameters are not written, as an inner class's outer object. */
  public static String spell(
      Executable target, Type owner, List<Expr> values, int skipped, Syntax syntax) {
    Type[] declared =
        Arrays.stream(parameterTypes(target))
            .map(parameter -> Types.resolve(parameter, owner))
            .toArray(Type[]::new);
    List<Expr> arguments = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      arguments.add(syntax.as(values.get(i), declared[i]));
    }
    Class<?>[] parameters = target.getParameterTypes();
    List<Executable> rivals = rivals(target, Types.erase(owner));
    if (rivals.stream().anyMatch(rival -> couldWin(rival, parameters, arguments))) {
      for (int i = skipped; i < arguments.size(); i++) {
        Expr argument = arguments.get(i);
        if (argument == Expr.NULL || argument.erasure() != parameters[i]) {
          arguments.set(i, syntax.cast(argument, Types.erase(declared[i])));
        }
      }
    }
    if (target.isVarArgs()) {
      spreadLast(arguments, parameters[parameters.length - 1], rivals, syntax);
    }
    return Expr.list(arguments.subList(skipped, arguments.size()));
  }

  /** With their type arguments, where the class file has them for every parameter. */
  public static Type[] parameterTypes(Executable executable) {
    Type[] generic = executable.getGenericParameterTypes();
    return generic.length == executable.getParameterCount()
        ? generic
        : executable.getParameterTypes();
  }

  /** The other methods or constructors of the same name. */
  public static List<Executable> rivals(Executable target, Class<?> owner) {
    List<Executable> rivals = new ArrayList<>();
    if (target instanceof Method) {
      for (Class<?> type : Types.supertypes(owner)) {
        for (Method method : Members.methods(type)) {
          if (method.getName().equals(target.getName())) {
            rivals.add(method);
          }
        }
      }
    } else {
      rivals.addAll(Members.constructors(owner));
    }
    rivals.removeIf(
        rival ->
            Modifier.isPrivate(rival.getModifiers())
                || overrides(rival, target)
                || overrides(target, rival));
    return rivals;
  }

  /** Also where the erased parameters differ, as in {@code compareTo(Money)}. */
  public static boolean overrides(Executable lower, Executable upper) {
    Object[] inherited =
        Arrays.stream(parameterTypes(upper))
            .map(each -> Types.erase(Types.resolve(each, Types.generic(lower.getDeclaringClass()))))
            .toArray();
    return Arrays.equals(inherited, lower.getParameterTypes())
        || Arrays.equals(upper.getParameterTypes(), lower.getParameterTypes());
  }

  private static boolean couldWin(Executable rival, Class<?>[] meant, List<Expr> arguments) {
    Class<?>[] parameters = rival.getParameterTypes();
    if (parameters.length != meant.length) {
      return false;
    }
    boolean lessSpecific = true;
    for (int i = 0; i < parameters.length; i++) {
      Expr argument = arguments.get(i);
      boolean fits =
          argument == Expr.NULL
              ? !parameters[i].isPrimitive()
              : Syntax.isInferred(argument.type)
                  || Types.converts(argument.erasure(), parameters[i]);
      if (!fits) {
        return false;
      }
      boolean needsBoxing = argument.erasure().isPrimitive() != meant[i].isPrimitive();
      lessSpecific &=
          Types.converts(meant[i], parameters[i])
              && (!needsBoxing || meant[i].isPrimitive() == parameters[i].isPrimitive());
    }
    return !lessSpecific;
  }

  private static void spreadLast(
      List<Expr> arguments, Class<?> arrayType, List<Executable> rivals, Syntax syntax) {
    Expr last = arguments.get(arguments.size() - 1);
    List<Expr> elements = last.elements;
    if (last == Expr.NULL) {
      arguments.set(arguments.size() - 1, syntax.cast(last, arrayType));
      return;
    }
    int count = arguments.size() - 1 + elements.size();
    boolean isEmpty = last.text.startsWith("new ") && last.text.endsWith("[0]");
    boolean readsAsArray =
        elements.size() == 1
            && (elements.get(0) == Expr.NULL
                || elements.get(0).erasure().isArray()
                || Syntax.isInferred(elements.get(0).type));
    if ((isEmpty || !elements.isEmpty())
        && !readsAsArray
        && rivals.stream().noneMatch(r -> r.isVarArgs() || r.getParameterCount() == count)) {
      arguments.remove(arguments.size() - 1);
      arguments.addAll(elements);
    }
  }
}
