package dev.holdfast.runtime.state;

import java.io.Closeable;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The table of JDK types. Each row reads an object through methods that are known to stay inside
 * the JDK, or through its fields. No row uses a lambda, which would slow a recorded program's
 * start.
 */
final class Recipes {
  private static final int ATTEMPTS = 3;

  /** How the instances of a class are described, worked out once for the class. */
  private enum Shape {
    PLAIN,
    RECIPE,
    LAMBDA,
    PROXY
  }

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<Shape>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return shapeOf(type);
        }
      };

  private Recipes() {}

  /**
   * The calls that make a JDK object or the JDK's part of a program's object; null if that part is
   * empty.
   *
   * @param room the most elements worth reading
   * @throws Unreadable if no calls can make it
   */
  static @Nullable Recipe of(Object live, int room) {
    switch (SHAPES.get(live.getClass())) {
      case PLAIN:
        return null;
      case LAMBDA:
        throw new Unreadable("it is a lambda");
      case PROXY:
        throw new Unreadable("it is a proxy");
      default:
        break;
    }
    for (int attempt = 1; ; attempt++) {
      try {
        return lookUp(live, Types.jdkPart(live.getClass()), room);
      } catch (ConcurrentModificationException e) {
        if (attempt == ATTEMPTS) {
          throw new Unreadable("it kept changing while it was read");
        }
      }
    }
  }

  /** A name for the class that is the same in every run. */
  static String stableName(Class<?> type) {
    Shape shape = SHAPES.get(type);
    if (shape != Shape.LAMBDA && shape != Shape.PROXY) {
      return type.getName();
    }
    Class<?> parent = Objects.requireNonNull(type.getSuperclass());
    boolean byInterface = parent == Object.class || parent == Proxy.class;
    Class<?>[] interfaces = type.getInterfaces();
    return (byInterface && interfaces.length > 0 ? interfaces[0] : parent).getName();
  }

  private static Recipe lookUp(Object live, Class<?> type, int room) {
    Recipe recipe;
    if (live instanceof Map && Map.class.isAssignableFrom(type)) {
      recipe = MapRecipes.of((Map<?, ?>) live, type, room);
    } else if (live instanceof Collection && Collection.class.isAssignableFrom(type)) {
      recipe = CollectionRecipes.of((Collection<?>) live, type, room);
    } else if (live instanceof Throwable) {
      recipe = ThrowableRecipes.of((Throwable) live, type);
    } else if (live instanceof OutputStream || live instanceof Writer) {
      recipe = OutputRecipes.of(live, type, room);
    } else if (live instanceof InputStream || live instanceof Reader || live instanceof Buffer) {
      recipe = InputRecipes.of(live, type, room);
    } else if (live instanceof Iterator && type == live.getClass()) {
      recipe = IteratorRecipes.of(live, type);
    } else {
      recipe = HolderRecipes.ofExtensible(live, type);
      recipe = recipe != null ? recipe : TimeRecipes.ofExtended(live, type);
      if (recipe == null && type == live.getClass()) {
        recipe = ofExactType(live, type, room);
      }
    }
    if (recipe == null) {
      throw new Unreadable(whyNot(live, type));
    }
    return recipe;
  }

  /** These rows call methods that a program's subclass could override. */
  private static @Nullable Recipe ofExactType(Object live, Class<?> type, int room) {
    if (type.getName().startsWith("java.awt.")) {
      return GraphicsRecipes.of(live, type, room);
    } else if (type.getName().startsWith("com.sun.org.apache.xerces.internal.dom.")) {
      return XmlText.recipeFor(live, room);
    }
    Recipe recipe = ValueRecipes.of(live, type, room);
    recipe = recipe != null ? recipe : HolderRecipes.of(live, type);
    recipe = recipe != null ? recipe : TimeRecipes.of(live, type);
    return recipe != null ? recipe : FormatRecipes.of(live, type);
  }

  private static String whyNot(Object live, Class<?> type) {
    if (live instanceof Thread) {
      return "it is a thread";
    } else if (live instanceof Closeable) {
      return "it is an open file, socket or stream";
    }
    return type == live.getClass()
        ? "no public calls are known to make a " + type.getName()
        : "it extends " + type.getName();
  }

  private static Shape shapeOf(Class<?> type) {
    String name = type.getName();
    if (type.isArray()) {
      return Shape.PLAIN;
    } else if (name.contains("$$Lambda") || name.indexOf('/') >= 0) {
      return Shape.LAMBDA;
    } else if (Types.isProxy(type)) {
      return Shape.PROXY;
    }
    return Types.isJdk(type) || hasHiddenState(Types.jdkPart(type)) ? Shape.RECIPE : Shape.PLAIN;
  }

  static boolean hasHiddenState(Class<?> jdkType) {
    for (Class<?> c = jdkType; c != null; c = c.getSuperclass()) {
      // These hold only caches and modification counts.
      if (c == AbstractMap.class || c == AbstractList.class) {
        continue;
      }
      if (c == ClassLoader.class) {
        return true; // Reflection hides its fields.
      }
      for (Field field : c.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && field.getModifiers() != Modifier.PUBLIC) {
          return true;
        }
      }
    }
    return false;
  }
}
