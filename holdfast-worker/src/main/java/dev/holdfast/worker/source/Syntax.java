package dev.holdfast.worker.source;

import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Statement;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;

/** Spells types, casts and imports for one test, and notes what the test comes to need. */
public final class Syntax {
  public final Access access;
  public final Framework framework;
  public final Draft draft;

  /** By how much a float or double inside a matched argument may differ. */
  public double tolerance;

  public Syntax(Access access, Framework framework, Draft draft) {
    this.access = access;
    this.framework = framework;
    this.draft = draft;
  }

  public String name(Type type) {
    if (type instanceof ParameterizedType) {
      return Arrays.stream(((ParameterizedType) type).getActualTypeArguments())
          .map(this::name)
          .collect(Collectors.joining(", ", name(Types.erase(type)) + "<", ">"));
    } else if (type instanceof GenericArrayType) {
      return name(((GenericArrayType) type).getGenericComponentType()) + "[]";
    } else if (type instanceof WildcardType) {
      Type[] lower = ((WildcardType) type).getLowerBounds();
      Type upper = ((WildcardType) type).getUpperBounds()[0];
      return lower.length > 0
          ? "? super " + name(lower[0])
          : upper == Object.class ? "?" : "? extends " + name(upper);
    }
    Class<?> plain = Types.erase(type);
    if (plain.isArray()) {
      return name(plain.getComponentType()) + "[]";
    } else if (plain.isPrimitive()) {
      return plain.getName();
    }
    String home = Types.packageOf(plain);
    String full = Objects.requireNonNull(plain.getCanonicalName(), plain.getName());
    return Statement.type(home, full.substring(home.isEmpty() ? 0 : home.length() + 1));
  }

  /** The closest type that a variable can be declared with. */
  public Type declarable(Type type) {
    boolean spellable =
        !(type instanceof WildcardType)
            && !Types.mentions(
                type,
                part ->
                    part instanceof TypeVariable
                        || (part instanceof Class && !access.canName((Class<?>) part))
                        || (part instanceof ParameterizedType && isInner(Types.erase(part))));
    Type declared = spellable ? type : access.nearest(Types.erase(type));
    noteIfRaw(declared);
    return declared;
  }

  public static boolean isInner(Class<?> type) {
    return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
  }

  public Expr cast(Expr value, Class<?> type) {
    Class<?> target = type.isPrimitive() ? type : access.nearest(type);
    noteIfRaw(target);
    String operand = value.text.startsWith("-") ? value.operand() : value.text;
    return new Expr("(" + name(target) + ") " + operand, target);
  }

  /** The value, cast only if the compiler would not take it as the type. */
  public Expr as(Expr value, Type type) {
    Class<?> target = Types.erase(type);
    if (value == Expr.NULL || isInferred(value.type)) {
      return value;
    }
    if (!Types.converts(value.erasure(), target)) {
      return cast(value, target);
    }
    if (!Generics.mayFit(value.type, type)) {
      return cast(value, target);
    }
    if (type instanceof ParameterizedType) {
      noteIfRaw(value.type);
    }
    return value;
  }

  /** Whether this is a method's own {@code T}, which takes whatever type its context needs. */
  public static boolean isInferred(Type type) {
    return type instanceof TypeVariable
        && ((TypeVariable<?>) type).getGenericDeclaration() instanceof Executable;
  }

  public String assertion(String name) {
    return Statement.staticImport(framework.assertions, name);
  }

  public String mockito(String name) {
    return Statement.staticImport("org.mockito.Mockito", name);
  }

  /** Imports a method of the runtime's {@code Sent}. */
  public String importSent(String name) {
    return Statement.staticImport("dev.holdfast.runtime.Sent", name);
  }

  public void noteExceptionsOf(Executable executable) {
    for (Class<?> thrown : executable.getExceptionTypes()) {
      if (!RuntimeException.class.isAssignableFrom(thrown)
          && !Error.class.isAssignableFrom(thrown)) {
        draft.traits.add(
            Exception.class.isAssignableFrom(thrown)
                ? Trait.THROWS_EXCEPTION
                : Trait.THROWS_THROWABLE);
      }
    }
  }

  public void noteIfRaw(Type type) {
    if (type instanceof Class && ((Class<?>) type).getTypeParameters().length > 0) {
      draft.traits.add(Trait.UNCHECKED);
    }
  }
}
