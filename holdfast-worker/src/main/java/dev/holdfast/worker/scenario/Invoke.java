package dev.holdfast.worker.scenario;

import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Arguments;
import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Syntax;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.Hooks;
import dev.holdfast.worker.trace.JdkMutators;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a constructor or method. The inputs are the receiver, if it has one, and the arguments. */
public final class Invoke extends Op {
  public final Executable target;

  /** A type that the test can name and that has the member. */
  public final Class<?> owner;

  private final int receivers;

  /** No probe would report that, since the caller is not the program. */
  private final boolean changesJdkObject;

  private @Nullable Nature nature;

  private Invoke(Executable target, Class<?> owner) {
    this.target = target;
    this.owner = owner;
    receivers = target instanceof Method && !Modifier.isStatic(target.getModifiers()) ? 1 : 0;
    changesJdkObject =
        receivers == 1
            && Types.isJdk(target.getDeclaringClass())
            && JdkMutators.changesReceiver(target.getName());
    if (!Types.isJdk(target.getDeclaringClass())) {
      target.setAccessible(true);
    }
  }

  /** For a member that any test can call. */
  public static Invoke of(Executable target) {
    return new Invoke(target, target.getDeclaringClass());
  }

  /** For a public method of the JDK or the runtime. */
  public static Invoke of(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return new Invoke(owner.getMethod(name, parameters), owner);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /**
   * The way that a test reaches the member on an object of the given class, if there is one. A
   * method of a hidden class is called through the supertype that declares it.
   */
  public static @Nullable Invoke find(Executable target, Class<?> receiver, Access access) {
    Class<?> home = target.getDeclaringClass();
    if (target instanceof Constructor) {
      boolean makeable = !Modifier.isAbstract(home.getModifiers()) && !home.isEnum();
      return makeable && access.canName(home) && access.canUse(target) ? of(target) : null;
    }
    boolean isStatic = Modifier.isStatic(target.getModifiers());
    if (access.canUse(target) && access.canName(home)) {
      return of(target);
    }
    if (access.canUse(target) && !Types.isJdk(home) && access.canName(receiver)) {
      return new Invoke(target, receiver);
    }
    if (isStatic || Modifier.isPrivate(target.getModifiers())) {
      return null;
    }
    for (Class<?> type : Types.supertypes(receiver)) {
      Method inherited = overriddenIn(type, target);
      if (inherited != null && access.canName(type) && access.canUse(inherited)) {
        return of(inherited);
      }
    }
    return null;
  }

  private static @Nullable Method overriddenIn(Class<?> type, Executable target) {
    for (Method method : Members.methods(type)) {
      if (method.getName().equals(target.getName()) && Arguments.overrides(target, method)) {
        return method;
      }
    }
    return null;
  }

  public boolean hasReceiver() {
    return receivers == 1;
  }

  public boolean isConstructor() {
    return target instanceof Constructor;
  }

  public int inputCount() {
    return receivers + target.getParameterCount();
  }

  @Override
  public Type type() {
    if (target instanceof Method) {
      return ((Method) target).getGenericReturnType();
    }
    return Types.generic(owner);
  }

  @Override
  public Type inputType(int index) {
    return index < receivers ? owner : Arguments.parameterTypes(target)[index - receivers];
  }

  @Override
  public boolean accepts(int index, Class<?> staticType) {
    if (super.accepts(index, staticType)) {
      return true;
    }
    for (Class<?> type : Types.supertypes(staticType)) {
      Method inherited =
          index < receivers
              ? Members.declared(type, target.getName(), target.getParameterTypes())
              : null;
      if (inherited != null) {
        return Modifier.isPublic(inherited.getModifiers())
            && inherited.getReturnType() == Types.erase(type())
            && Arrays.equals(inherited.getExceptionTypes(), target.getExceptionTypes());
      }
    }
    return false;
  }

  @Override
  public Nature nature() {
    if (nature == null) {
      nature = findNature();
    }
    return nature;
  }

  private Nature findNature() {
    if (receivers == 0
        && owner.getName().startsWith("dev.holdfast.runtime.")
        && AutoCloseable.class.isAssignableFrom(Types.erase(type()))) {
      return Nature.RESOURCE;
    }
    return receivers == 0 && Types.isJdk(owner) && type() != void.class
        ? Nature.INERT
        : Nature.ACTIVE;
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] inputs, Run run) throws Throwable {
    return call(inputs);
  }

  /** Throws whatever the program throws. */
  public @Nullable Object call(@Nullable Object[] inputs) throws Throwable {
    if (changesJdkObject) {
      Hooks.change(inputs[0]);
    }
    try {
      if (target instanceof Constructor) {
        if (inputs.length > 0 && inputs[0] == null && Syntax.isInner(owner)) {
          throw new IllegalArgumentException("Source code cannot leave out the outer object");
        }
        return ((Constructor<?>) target).newInstance(inputs);
      }
      return receivers == 0
          ? ((Method) target).invoke(null, inputs)
          : ((Method) target).invoke(inputs[0], Arrays.copyOfRange(inputs, 1, inputs.length));
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    } catch (IllegalArgumentException | NullPointerException | IllegalAccessException e) {
      throw new Misfit(target, e);
    }
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    syntax.noteExceptionsOf(target);
    if (isConstructor()) {
      return spellConstruction(inputs, syntax);
    } else if (owner == Arrays.class
        && target.isVarArgs()
        && inputs.get(0).elements.equals(Arrays.asList(Expr.NULL))) {
      // A lone null would be taken for the array, and an Object[] would fix the element type.
      return new Expr(syntax.name(Collections.class) + ".singletonList(null)", type());
    }
    Expr subject =
        receivers == 0 ? new Expr(syntax.name(owner), owner) : receiver(inputs.get(0), syntax);
    String arguments =
        Arguments.spell(target, subject.type, inputs.subList(receivers, inputs.size()), 0, syntax);
    return new Expr(
        subject.operand() + "." + target.getName() + "(" + arguments + ")",
        Types.resolve(type(), subject.type));
  }

  private Expr receiver(Expr value, Syntax syntax) {
    if (target.getParameterCount() > 0) {
      syntax.noteIfRaw(value.type);
    }
    // Only a variable's type is sure to be visible; a call may give one that hides the method.
    return !value.erasure().isPrimitive()
            && value != Expr.NULL
            && accepts(0, value.erasure())
            && syntax.access.canName(value.erasure())
            && !isHiddenIn(value.erasure(), syntax.access)
        ? value
        : syntax.cast(value, owner);
  }

  /** A protected override in another package hides a method that the test could call. */
  private boolean isHiddenIn(Class<?> staticType, Access access) {
    return Modifier.isProtected(target.getModifiers())
        && Types.supertypes(staticType).stream()
            .map(type -> overriddenIn(type, target))
            .anyMatch(method -> method != null && !access.canUse(method));
  }

  private Expr spellConstruction(List<Expr> inputs, Syntax syntax) {
    String diamond = owner.getTypeParameters().length == 0 ? "" : "<>";
    Class<?> outer = Syntax.isInner(owner) ? owner.getDeclaringClass() : null;
    String creation =
        outer == null
            ? "new " + syntax.name(owner)
            : (Syntax.isInferred(inputs.get(0).type)
                        ? syntax.cast(inputs.get(0), outer)
                        : syntax.as(inputs.get(0), outer))
                    .operand()
                + ".new "
                + owner.getSimpleName();
    String arguments = Arguments.spell(target, owner, inputs, outer == null ? 0 : 1, syntax);
    return new Expr(creation + diamond + "(" + arguments + ")", type());
  }

  /** The inputs do not fit the member, so the program never ran: this is not its behaviour. */
  public static final class Misfit extends Error {
    private static final long serialVersionUID = 1L;

    Misfit(Executable target, Exception cause) {
      super("Inputs do not fit " + target.getName(), cause, false, false);
    }
  }
}
