package store;

import java.util.*;

public class Layers {
  private List<Object> content = new ArrayList<>();

  /** Each level holds the next one twice. */
  public void wrap(int depth) {
    for (int level = 0; level < depth; level++) {
      content = new ArrayList<>(Arrays.asList(content, content));
    }
  }

  public List<Object> getContent() {
    return content;
  }

  @Override
  public String toString() {
    return "Layers" + content;
  }

  public static Map<String, Object> nestMaps(int depth) {
    Map<String, Object> map = new HashMap<>();
    for (int level = 0; level < depth; level++) {
      map = new HashMap<>(Collections.singletonMap("inner", map));
    }
    return map;
  }

  public static int measureDepth(List<?> list) {
    return list.isEmpty() ? 0 : 1 + measureDepth((List<?>) list.get(1));
  }
}
