package dev.holdfast.probe;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes JSON. An extension shares Maven's class path, so it brings no library of its own. */
public final class Json {
  private final Map<String, Object> members = new LinkedHashMap<>();

  static Json fileSet(String root, List<String> includes, List<String> excludes) {
    return new Json().with("root", root).with("includes", includes).with("excludes", excludes);
  }

  Json with(String name, Object value) {
    members.put(name, value);
    return this;
  }

  @Override
  public String toString() {
    return write(members);
  }

  private static String write(Object value) {
    if (value instanceof Json) {
      return value.toString();
    } else if (value instanceof Collection) {
      return ((Collection<?>) value).stream().map(Json::write).collect(joining(",", "[", "]"));
    } else if (value instanceof Map) {
      return ((Map<?, ?>) value)
          .entrySet().stream()
              .map(entry -> write(entry.getKey()) + ":" + write(entry.getValue()))
              .collect(joining(",", "{", "}"));
    }
    return value
        .toString()
        .chars()
        .mapToObj(
            c -> c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", c) : "" + (char) c)
        .collect(joining("", "\"", "\""));
  }
}
