package dev.holdfast.explore.build;

import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.Trace;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lambda that gives the step's input. Without one it gives its first argument, or nothing. */
public final class Lambda extends Op {
  private static final String NAMES = "xyzuvw";

  final Method method;
  private final Type type;

  Lambda(Type type, Method method) {
    this.type = type;
    this.method = method;
  }

  /** The one abstract method of an interface that a lambda can implement. */
  public static @Nullable Method methodOf(Class<?> type) {
    List<Method> open = new ArrayList<>();
    for (Method method :
        type.isInterface() && !type.isAnnotation() ? type.getMethods() : new Method[0]) {
      if (Modifier.isAbstract(method.getModifiers())
          && Members.declared(Object.class, method.getName(), method.getParameterTypes()) == null) {
        open.add(method);
      }
    }
    return open.size() == 1
            && open.get(0).getTypeParameters().length == 0
            && open.get(0).getParameterCount() <= NAMES.length()
        ? open.get(0)
        : null;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public Type inputType(int index) {
    return Types.resolve(method.getGenericReturnType(), type);
  }

  @Override
  public Nature nature() {
    return Nature.INERT;
  }

  @Override
  public boolean needsVariable() {
    return true;
  }

  @Override
  public Object apply(@Nullable Object[] inputs, Run run) {
    Class<?> face = Types.erase(type);
    return Proxy.newProxyInstance(
        face.getClassLoader(),
        new Class<?>[] {face},
        (proxy, called, arguments) -> {
          if (called.getDeclaringClass() == Object.class) {
            return asObject(proxy, called.getName(), arguments);
          } else if (called.isDefault()) {
            return runDefault(proxy, called, arguments);
          }
          Trace.listener().asking(proxy, called, arguments == null ? new Object[0] : arguments);
          Object answer =
              Trace.listener()
                  .interceptAnswer(inputs.length > 0 ? inputs[0] : isVoid() ? null : arguments[0]);
          Trace.listener().answered(proxy, answer, null);
          return answer;
        });
  }

  /** Before Java 16 a proxy has no way to run it, and the Scenario is discarded. */
  private static @Nullable Object runDefault(Object proxy, Method called, Object[] arguments)
      throws Throwable {
    try {
      return InvocationHandler.class
          .getMethod("invokeDefault", Object.class, Method.class, Object[].class)
          .invoke(null, proxy, called, arguments);
    } catch (InvocationTargetException e) {
      if (!(e.getTargetException() instanceof IllegalAccessException)) {
        throw e.getTargetException();
      }
      throw new AbstractMethodError(called.getName());
    } catch (NoSuchMethodException e) {
      throw new AbstractMethodError(called.getName());
    }
  }

  private static Object asObject(Object proxy, String method, Object[] arguments) {
    int identity = System.identityHashCode(proxy);
    return method.equals("equals")
        ? (Object) (proxy == arguments[0])
        : method.equals("hashCode") ? (Object) identity : "$$Lambda@" + identity;
  }

  private boolean isVoid() {
    return method.getReturnType() == void.class;
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    int count = method.getParameterCount();
    String names = NAMES.substring(0, count).replaceAll("(?<=.)(?=.)", ", ");
    String body =
        !inputs.isEmpty()
            ? syntax.as(inputs.get(0), inputType(0)).text
            : isVoid() ? "{}" : NAMES.substring(0, 1);
    return new Expr((count == 1 ? names : "(" + names + ")") + " -> " + body, type);
  }
}
