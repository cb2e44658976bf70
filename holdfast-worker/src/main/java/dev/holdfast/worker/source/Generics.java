package dev.holdfast.worker.source;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;

/** Finds type arguments that the compiler is sure to refuse, though reflection takes the value. */
public final class Generics {
  private Generics() {}

  /** For a type whose class is known to fit. */
  public static boolean mayFit(Type given, Type wanted) {
    if (!(wanted instanceof ParameterizedType)
        || !Types.erase(wanted).isAssignableFrom(Types.erase(given))) {
      return true;
    }
    Type[] has =
        ((ParameterizedType) Types.resolve(Types.generic(Types.erase(wanted)), given))
            .getActualTypeArguments();
    Type[] needs = ((ParameterizedType) wanted).getActualTypeArguments();
    for (int i = 0; i < needs.length; i++) {
      if (!mayContain(needs[i], has[i])) {
        return false;
      }
    }
    return true;
  }

  private static boolean mayContain(Type needed, Type given) {
    if (given instanceof TypeVariable) {
      return true;
    } else if (needed instanceof WildcardType
        && ((WildcardType) needed).getLowerBounds().length > 0) {
      Type lower = ((WildcardType) needed).getLowerBounds()[0];
      return lower instanceof TypeVariable
          || Types.erase(given).isAssignableFrom(Types.erase(lower));
    } else if (needed instanceof WildcardType || needed instanceof TypeVariable) {
      return Types.erase(needed).isAssignableFrom(Types.erase(given));
    }
    return !(given instanceof WildcardType)
        && Types.erase(needed) == Types.erase(given)
        && needed instanceof Class == given instanceof Class
        && mayFit(given, needed);
  }
}
