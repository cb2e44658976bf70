package dev.holdfast.runtime.state;

import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the form that {@link StateText} describes. */
final class StateReader {
  /** Stops a damaged count from exhausting the heap. */
  private static final int MOST_ELEMENTS = 1 << 24;

  private static final char BYTE_ORDER_MARK = 0xfeff;

  private final List<StateLine> lines = new ArrayList<>();
  private final Map<Integer, Node> nodes = new HashMap<>();
  private int elementsLeft = MOST_ELEMENTS;

  StateReader(String text) {
    int start = !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? 1 : 0;
    for (int number = 1; start < text.length(); number++) {
      int end = text.indexOf('\n', start);
      end = end < 0 ? text.length() : end;
      StateLine line = new StateLine(text.substring(start, end), number);
      if (line.peek() != 0) {
        lines.add(line);
      }
      start = end + 1;
    }
  }

  Map<String, @Nullable Object> read() {
    checkFrame();
    // References may point forwards, so every node is made before any is filled.
    Node[] started = new Node[lines.size()];
    for (int i = 1; i < lines.size() - 1; i++) {
      if (lines.get(i).skip('@')) {
        started[i] = declare(lines.get(i));
      }
    }
    Map<String, @Nullable Object> roots = new LinkedHashMap<>();
    Node current = null;
    for (int i = 1; i < lines.size() - 1; i++) {
      StateLine line = lines.get(i);
      if (started[i] != null) {
        current = started[i];
        content(current, line);
      } else {
        String name = line.name();
        if (current == null || line.peek() == '=') {
          line.expect('=');
          (current == null ? roots : current.fields).put(name, value(line));
        } else {
          current.calls.add(call(current, name, line));
        }
      }
      line.expectEnd();
    }
    return roots;
  }

  private void checkFrame() {
    if (lines.isEmpty()
        || lines.get(0).peek() != 'h'
        || !lines.get(0).name().equals(StateText.MAGIC)) {
      throw new StateText.Malformed(
          "This is not a Holdfast state: it does not start with " + StateText.MAGIC + ".");
    }
    int version = lines.get(0).count();
    if (version > StateText.VERSION) {
      throw new StateText.Malformed(
          "The state has format " + version + ", from a newer Holdfast. Upgrade, or record again.");
    }
    StateLine last = lines.get(lines.size() - 1);
    if (last.peek() != 'e' || !last.name().equals("end") || last.peek() != 0) {
      throw last.damaged("it is cut short");
    }
  }

  private Node declare(StateLine line) {
    int id = line.count();
    String word = line.name();
    for (Node.Kind kind : Node.Kind.values()) {
      if (kind.name().equalsIgnoreCase(word)) {
        Node node = new Node(kind, line.name());
        if (nodes.put(id, node) != null) {
          throw line.damaged("@" + id + " is defined twice");
        }
        return node;
      }
    }
    throw line.damaged(word + " is not a kind of object");
  }

  private void content(Node node, StateLine line) {
    if (node.kind == Node.Kind.ARRAY) {
      try {
        node.withElements(line.skip('(') ? list(node.type, line) : packed(node.type, line));
      } catch (StateText.Malformed e) {
        throw e;
      } catch (IllegalArgumentException e) {
        throw line.damaged("the elements do not fit " + node.type);
      }
    } else if (node.kind == Node.Kind.STUB
        ? line.peek() != 0
        : node.kind != Node.Kind.OBJECT && node.kind != Node.Kind.MADE) {
      node.withDetail(line.name());
    }
  }

  private static Object packed(String type, StateLine line) {
    String form = type + " " + line.name();
    String text = line.name();
    switch (form) {
      case "[C text":
        return text.toCharArray();
      case "[B text":
        return text.getBytes(StandardCharsets.ISO_8859_1);
      case "[B base64":
        return Base64.getDecoder().decode(text);
      default:
        throw line.damaged("expected the elements of an array");
    }
  }

  private Object list(String type, StateLine line) {
    List<@Nullable Object> elements = new ArrayList<>();
    while (!line.skip(')')) {
      if (!elements.isEmpty()) {
        line.expect(',');
      }
      Object element = value(line);
      int run = line.skip('*') ? line.count() : 1;
      elementsLeft -= run;
      if (elementsLeft < 0) {
        throw line.damaged("the array is too long");
      }
      for (int i = 0; i < run; i++) {
        elements.add(element);
      }
    }
    if (type.length() != 2) {
      return elements.toArray();
    }
    Object array;
    try {
      array = Array.newInstance(Class.forName(type).getComponentType(), elements.size());
    } catch (ClassNotFoundException e) {
      throw line.damaged(type + " is not an array type");
    }
    for (int i = 0; i < elements.size(); i++) {
      Array.set(array, i, elements.get(i));
    }
    return array;
  }

  private Call call(Node node, String first, StateLine line) {
    boolean ownType = line.peek() == '(';
    String name = ownType ? first : line.name();
    line.expect('(');
    List<String> types = new ArrayList<>();
    List<@Nullable Object> arguments = new ArrayList<>();
    while (!line.skip(')')) {
      if (!types.isEmpty()) {
        line.expect(',');
      }
      arguments.add(value(line));
      types.add(line.skip(':') ? line.name() : StateText.OBJECT);
    }
    return new Call(ownType ? node.type : first, name, types, arguments);
  }

  private @Nullable Object value(StateLine line) {
    if (!line.skip('@')) {
      return line.literal();
    }
    int id = line.count();
    Node node = nodes.get(id);
    if (node == null) {
      throw line.damaged("@" + id + " is not defined");
    }
    return node;
  }
}
