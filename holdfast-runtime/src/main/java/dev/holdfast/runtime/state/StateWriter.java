package dev.holdfast.runtime.state;

import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the form that {@link StateText} describes. */
final class StateWriter {
  private static final int SHORTEST_RUN = 4;

  private final StringBuilder out = new StringBuilder();
  private final Map<Node, Integer> ids = new HashMap<>();
  private final List<Node> nodes = new ArrayList<>();

  String write(Map<String, @Nullable Object> roots) {
    out.append(StateText.MAGIC).append(' ').append(StateText.VERSION).append('\n');
    assignments("", roots);
    for (int i = 0; i < nodes.size(); i++) {
      node(nodes.get(i));
    }
    return out.append("end\n").toString();
  }

  private void node(Node node) {
    value(node);
    out.append(' ').append(node.kind.name().toLowerCase(Locale.ROOT)).append(' ');
    name(node.type);
    if (node.kind == Node.Kind.ARRAY) {
      elements(node.elements());
    } else if (node.kind != Node.Kind.OBJECT && node.kind != Node.Kind.MADE && node.hasDetail()) {
      out.append(' ');
      name(node.detail());
    }
    out.append('\n');
    for (Call call : node.calls) {
      call(node, call);
    }
    assignments("  ", node.fields);
  }

  private void assignments(String indent, Map<String, @Nullable Object> values) {
    for (Map.Entry<String, @Nullable Object> entry : values.entrySet()) {
      out.append(indent);
      name(entry.getKey());
      out.append(" = ");
      value(entry.getValue());
      out.append('\n');
    }
  }

  private void call(Node node, Call call) {
    out.append("  ");
    if (!call.owner.equals(node.type)) {
      name(call.owner);
      out.append(' ');
    }
    name(call.name);
    out.append('(');
    for (int i = 0; i < call.arguments.size(); i++) {
      out.append(i == 0 ? "" : ", ");
      value(call.arguments.get(i));
      if (!call.parameterTypes.get(i).equals(StateText.OBJECT)) {
        out.append(": ");
        name(call.parameterTypes.get(i));
      }
    }
    out.append(")\n");
  }

  private void elements(Object array) {
    if (array instanceof byte[]) {
      bytes((byte[]) array);
    } else if (array instanceof char[] && !isMostlyZero((char[]) array)) {
      out.append(" text ");
      quoted(new String((char[]) array), '"');
    } else {
      list(array);
    }
  }

  private static boolean isMostlyZero(char[] chars) {
    int zeros = 0;
    for (char c : chars) {
      zeros += c == 0 ? 1 : 0;
    }
    return zeros * 2L >= chars.length;
  }

  private void bytes(byte[] bytes) {
    long binary = 0;
    long changes = 0;
    for (int i = 0; i < bytes.length; i++) {
      binary += bytes[i] < ' ' && bytes[i] != '\n' ? 1 : 0;
      changes += i > 0 && bytes[i] != bytes[i - 1] ? 1 : 0;
    }
    if (bytes.length > 0 && binary * 16 <= bytes.length) {
      out.append(" text ");
      quoted(new String(bytes, StandardCharsets.ISO_8859_1), '"');
    } else if (changes < 8 || changes * 5 < bytes.length) {
      list(bytes);
    } else {
      out.append(" base64 \"").append(Base64.getEncoder().encodeToString(bytes)).append('"');
    }
  }

  private void list(Object array) {
    int length = Array.getLength(array);
    out.append(" (");
    int i = 0;
    while (i < length) {
      Object element = Array.get(array, i);
      int run = 1;
      while (i + run < length && Objects.equals(element, Array.get(array, i + run))) {
        run++;
      }
      out.append(i == 0 ? "" : ", ");
      value(element);
      if (run >= SHORTEST_RUN) {
        out.append('*').append(run);
        i += run;
      } else {
        i++;
      }
    }
    out.append(')');
  }

  private void value(@Nullable Object value) {
    if (value instanceof Node) {
      Integer id = ids.get(value);
      if (id == null) {
        nodes.add((Node) value);
        id = nodes.size();
        ids.put((Node) value, id);
      }
      out.append('@').append(id.intValue());
    } else if (value instanceof String) {
      quoted((String) value, '"');
    } else if (value instanceof Character) {
      quoted(value.toString(), '\'');
    } else if (value == null || Types.isLiteral(value)) {
      out.append(value).append(suffix(value));
    } else {
      throw new IllegalArgumentException("Not a value: a " + value.getClass().getName());
    }
  }

  private static String suffix(@Nullable Object number) {
    if (number instanceof Long) {
      return "L";
    } else if (number instanceof Double) {
      return "d";
    } else if (number instanceof Float) {
      return "f";
    } else if (number instanceof Short) {
      return "s";
    }
    return number instanceof Byte ? "b" : "";
  }

  private void name(String name) {
    boolean bare = !name.isEmpty();
    for (int i = 0; bare && i < name.length(); i++) {
      bare = StateText.isWordPart(name.charAt(i));
    }
    if (bare) {
      out.append(name);
    } else {
      quoted(name, '"');
    }
  }

  private void quoted(String text, char quote) {
    out.append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == quote || c == '\\') {
        out.append('\\').append(c);
      } else if (c >= ' ' && c < 127) {
        out.append(c);
      } else if (c == '\n' || c == '\r' || c == '\t') {
        out.append('\\').append("nrt".charAt("\n\r\t".indexOf(c)));
      } else {
        out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      }
    }
    out.append(quote);
  }
}
