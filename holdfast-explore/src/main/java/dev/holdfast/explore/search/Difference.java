package dev.holdfast.explore.search;

import dev.holdfast.worker.scenario.Run;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Members;
import dev.holdfast.worker.source.Types;
import dev.holdfast.worker.trace.ProgramLoader;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where two runs of one Scenario part. The objects of the two are compared field by field. */
final class Difference {
  private static final int MOST_OBJECTS = 400;

  private static final ClassValue<Field[]> FIELDS =
      new ClassValue<Field[]>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          Field[] fields =
              Types.supertypes(type).stream()
                  .filter(owner -> !Types.isJdk(owner))
                  .flatMap(owner -> Members.fields(owner).stream())
                  .filter(field -> !Modifier.isStatic(field.getModifiers()))
                  .toArray(Field[]::new);
          AccessibleObject.setAccessible(fields, true);
          return fields;
        }
      };

  final int step;

  /** The step's result or exception shows it. Otherwise it lies within the step's object. */
  final boolean isVisible;

  private Difference(int step, boolean isVisible) {
    this.step = step;
    this.isVisible = isVisible;
  }

  /** Null if there is none. Only the first run's steps up to its exception count. */
  static @Nullable Difference between(Run real, Run other) {
    int shared = Math.min(real.completed(), other.completed());
    for (int i = 0; i < shared; i++) {
      if (real.value(i) != other.value(i) && differAtSight(real, other, i)) {
        return new Difference(i, true);
      }
    }
    if (real.completed() != other.completed() || differ(real.thrown(), other.thrown())) {
      return new Difference(shared, true);
    }
    Walk walk = new Walk();
    for (int i = shared - 1; i >= 0; i--) {
      if (!walk.same(real.value(i), other.value(i))) {
        return new Difference(i, false);
      }
    }
    return real.stubCalls.size() == other.stubCalls.size() && sameArguments(real, other, walk)
        ? null
        : new Difference(shared - 1, false);
  }

  private static boolean sameArguments(Run real, Run other, Walk walk) {
    for (int i = 0; i < real.stubCalls.size(); i++) {
      if (!walk.same(real.stubCalls.get(i).arguments, other.stubCalls.get(i).arguments)) {
        return false;
      }
    }
    return true;
  }

  private static boolean differAtSight(Run real, Run other, int step) {
    Object value = real.value(step);
    Object another = other.value(step);
    return value == null || another == null || (isValue(value) && !value.equals(another));
  }

  private static boolean isValue(Object value) {
    return value instanceof Enum || value instanceof Class || Literals.isPlain(value);
  }

  private static boolean differ(@Nullable Throwable one, @Nullable Throwable other) {
    return (one != null && other != null)
        ? one.getClass() != other.getClass() || !Objects.equals(messageOf(one), messageOf(other))
        : (one == null) != (other == null);
  }

  private static @Nullable String messageOf(Throwable thrown) {
    try {
      return thrown.getMessage();
    } catch (RuntimeException broken) {
      return null;
    }
  }

  /** Never calls the program's code, which would run here with no limits. */
  private static final class Walk {
    private final List<Object> open = new ArrayList<>();
    private int left = MOST_OBJECTS;

    boolean same(@Nullable Object one, @Nullable Object other) {
      if (one == other || left <= 0) {
        return true;
      } else if (one == null || other == null || one.getClass() != other.getClass()) {
        return false;
      } else if (isValue(one)) {
        return one.equals(other);
      }
      left--;
      for (int i = open.size() - 1; i >= 0; i--) {
        if (open.get(i) == one) {
          return true;
        }
      }
      open.add(one);
      try {
        return ProgramLoader.loaded(one.getClass())
            ? sameFields(one, other)
            : sameContents(one, other);
      } catch (IllegalAccessException | RuntimeException unreadable) {
        return true;
      }
    }

    private boolean sameFields(Object one, Object other) throws IllegalAccessException {
      for (Field field : FIELDS.get(one.getClass())) {
        if (!same(field.get(one), field.get(other))) {
          return false;
        }
      }
      return true;
    }

    private boolean sameContents(Object one, Object other) {
      if (one instanceof Object[]) {
        return sameElements(Arrays.asList((Object[]) one), Arrays.asList((Object[]) other));
      } else if (one instanceof Appendable || one instanceof ByteArrayOutputStream) {
        return one instanceof PrintWriter
            || one instanceof PrintStream
            || !(one instanceof CharSequence
                || one instanceof StringWriter
                || one instanceof OutputStream)
            || one.toString().equals(other.toString());
      } else if (one instanceof Collection || one instanceof Map) {
        return !Operands.isPlainCollection(one)
            || (one instanceof Map
                ? sameElements(((Map<?, ?>) one).keySet(), ((Map<?, ?>) other).keySet())
                    && sameElements(((Map<?, ?>) one).values(), ((Map<?, ?>) other).values())
                : sameElements((Collection<?>) one, (Collection<?>) other));
      } else if (one instanceof Optional) {
        return same(((Optional<?>) one).orElse(null), ((Optional<?>) other).orElse(null));
      } else if (one instanceof Number) {
        return one.toString().equals(other.toString());
      }
      boolean hasEquals =
          one.getClass().isArray()
              || one instanceof Comparable
              || one instanceof BitSet
              || one instanceof Locale;
      return !hasEquals || Objects.deepEquals(one, other);
    }

    private boolean sameElements(Collection<?> one, Collection<?> other) {
      Iterator<?> others = other.iterator();
      for (Object element : one) {
        if (!others.hasNext() || !same(element, others.next())) {
          return false;
        }
      }
      return !others.hasNext();
    }
  }
}
