package dev.holdfast.worker.scenario;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;

/** Finds the members that recorded names stand for. */
public final class Calls {
  private Calls() {}

  public static Executable find(Call call, ClassLoader loader) throws ReflectiveOperationException {
    return find(call, Types.load(call.owner, loader), loader);
  }

  /** Looks in the given class and its supertypes, whichever class the call names. */
  public static Executable find(Call call, Class<?> owner, ClassLoader loader)
      throws ReflectiveOperationException {
    Class<?>[] parameters = new Class<?>[call.parameterTypes.size()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = Types.load(call.parameterTypes.get(i), loader);
    }
    if (call.name.equals("<init>")) {
      return owner.getDeclaredConstructor(parameters);
    }
    for (Class<?> type : Types.supertypes(owner)) {
      Method method = Members.declared(type, call.name, parameters);
      if (method != null) {
        return method;
      }
    }
    throw new NoSuchMethodException(owner.getName() + '#' + call.name);
  }

  /** For a key such as {@code com.acme.Cart#count}. */
  public static Field field(String key, ClassLoader loader) throws ReflectiveOperationException {
    int hash = key.indexOf('#');
    return Types.load(key.substring(0, hash), loader).getDeclaredField(key.substring(hash + 1));
  }

  /** The plainest public constructor: one that takes a message and perhaps a cause, or nothing. */
  public static Invoke exceptionConstructor(Class<?> type) throws NoSuchMethodException {
    return Members.constructors(type).stream()
        .filter(constructor -> Modifier.isPublic(constructor.getModifiers()))
        .filter(Calls::takesMessageFirst)
        .min(Comparator.comparing(each -> Math.abs(each.getParameterCount() - 1.1)))
        .map(Invoke::of)
        .orElseThrow(() -> new NoSuchMethodException(type.getName() + "(String)"));
  }

  private static boolean takesMessageFirst(Constructor<?> constructor) {
    Class<?>[] parameters = constructor.getParameterTypes();
    return Arrays.stream(parameters).noneMatch(Class::isPrimitive)
        && (parameters.length == 0 || parameters[0] == String.class);
  }
}
