package dev.holdfast.checkworker;

import dev.holdfast.checkworker.protocol.Sighting;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mockito.Mockito;
import org.mockito.invocation.Invocation;

/** Copies an asserted value into the forms that {@link Sighting} allows. */
final class Values {
  private static final int DEEPEST = 8;
  private static final int MOST_ELEMENTS = 1000;
  private static final String IMMUTABLE =
      "java\\.(lang\\.(String|Boolean|Character|Byte|Short|Integer|Long|Float|Double)"
          + "|math\\.Big\\w+|time\\.\\w+|util\\.UUID)";

  private Values() {}

  static @Nullable Object copy(@Nullable Object value) {
    try {
      return isMock(value) ? Mocks.unverifiedCalls(value) : copy(value, 0);
    } catch (RuntimeException iteratorThrew) {
      return Sighting.Unknown.VALUE;
    }
  }

  private static boolean isMock(@Nullable Object value) {
    return value != null
        && ClassLoader.getSystemResource("org/mockito/Mockito.class") != null
        && Mocks.isMock(value);
  }

  private static @Nullable Object copy(@Nullable Object value, int depth) {
    if (value == null) {
      return null;
    } else if (value instanceof Enum) {
      return member(((Enum<?>) value).getDeclaringClass(), ((Enum<?>) value).name());
    } else if (value instanceof Class) {
      return member((Class<?>) value, "class");
    } else if (depth == DEEPEST) {
      return Sighting.Unknown.VALUE;
    } else if (value instanceof List) {
      return copyAll((List<?>) value, depth);
    } else if (value instanceof Set) {
      return new LinkedHashSet<>(copyAll((Set<?>) value, depth));
    }
    Class<?> innermost = value.getClass();
    while (innermost.isArray()) {
      innermost = innermost.getComponentType();
    }
    if (value instanceof Serializable
        && (innermost.isPrimitive() || innermost.getName().matches(IMMUTABLE))) {
      return value;
    }
    String element =
        value.getClass().isArray() ? value.getClass().getComponentType().getCanonicalName() : null;
    return element == null
        ? Sighting.Unknown.VALUE
        : new Sighting.Elements(element, copyAll(Arrays.asList((Object[]) value), depth));
  }

  private static Object member(Class<?> type, String name) {
    String typeName = type.getCanonicalName();
    return typeName == null ? Sighting.Unknown.VALUE : new Sighting.Member(typeName, name);
  }

  private static List<@Nullable Object> copyAll(Iterable<?> values, int depth) {
    List<@Nullable Object> copies = new ArrayList<>();
    for (Object value : values) {
      if (copies.size() == MOST_ELEMENTS) {
        copies.add(Sighting.Unknown.VALUE);
        break;
      }
      copies.add(copy(value, depth + 1));
    }
    return copies;
  }

  /** A class of its own, so that it is loaded only where the project has Mockito. */
  private static final class Mocks {
    static boolean isMock(Object value) {
      return Mockito.mockingDetails(value).isMock();
    }

    static List<Sighting.Received> unverifiedCalls(@Nullable Object mock) {
      List<Sighting.Received> calls = new ArrayList<>();
      for (Invocation call : Mockito.mockingDetails(mock).getInvocations()) {
        if (!call.isVerified()) {
          calls.add(
              new Sighting.Received(
                  call.getMethod().getName(), copyAll(Arrays.asList(call.getArguments()), 0)));
        }
      }
      return calls;
    }
  }
}
