package dev.holdfast.agent.capture;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.state.Fields;
import dev.holdfast.runtime.state.Node;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes a logger by the call that gets one, since its fields lead to the whole framework. */
final class LoggerNodes {
  /** The logger's type, its factory, and the factory's method. */
  private static final String[][] FACTORIES = {
    {"org.slf4j.Logger", "org.slf4j.LoggerFactory", "getLogger"},
    {"org.apache.commons.logging.Log", "org.apache.commons.logging.LogFactory", "getLog"},
    {"org.apache.logging.log4j.Logger", "org.apache.logging.log4j.LogManager", "getLogger"},
    {"org.apache.log4j.Logger", "org.apache.log4j.Logger", "getLogger"},
    {"org.jboss.logging.Logger", "org.jboss.logging.Logger", "getLogger"},
  };

  private LoggerNodes() {}

  /** Null for any other object of a logging library. */
  static @Nullable Node describe(Object live) {
    for (String[] factory : FACTORIES) {
      if (isA(live.getClass(), factory[0])) {
        Field name = Fields.find(live.getClass(), "name");
        Object value = name == null ? null : Fields.get(name, live);
        List<@Nullable Object> arguments = new ArrayList<>();
        arguments.add(value instanceof String ? value : "");
        Node node = new Node(Node.Kind.MADE, factory[0]);
        node.calls.add(
            new Call(
                factory[1], factory[2], Collections.singletonList("java.lang.String"), arguments));
        return node;
      }
    }
    return null;
  }

  private static boolean isA(@Nullable Class<?> type, String name) {
    if (type == null || type.getName().equals(name)) {
      return type != null;
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (isA(implemented, name)) {
        return true;
      }
    }
    return isA(type.getSuperclass(), name);
  }
}
