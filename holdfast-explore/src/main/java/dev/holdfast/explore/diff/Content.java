package dev.holdfast.explore.diff;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a caller can observe of one value: its own text, and the texts at accessor paths. Only paths
 * that both builds have are compared, so that a new accessor is no difference.
 */
final class Content implements Serializable {
  private static final long serialVersionUID = 1L;

  final Map<String, String> textsByPath = new LinkedHashMap<>();
  String text = Sight.OBJECT;

  boolean matches(Content other) {
    return text.equals(other.text) && findDifferingPaths(other).isEmpty();
  }

  private List<String> findDifferingPaths(Content other) {
    List<String> paths = new ArrayList<>();
    textsByPath.forEach(
        (path, own) -> {
          if (Behaviour.differ(own, other.textsByPath.getOrDefault(path, own))) {
            paths.add(path);
          }
        });
    return paths;
  }

  /** Shows the paths at which {@code other} differs; if there is none, the first few. */
  String render(Content other) {
    List<String> paths = findDifferingPaths(other);
    List<String> shown = new ArrayList<>(paths.isEmpty() ? textsByPath.keySet() : paths);
    if (!shown.stream().allMatch(Content::isSummary)) {
      shown.removeIf(Content::isSummary);
    }
    String details =
        shown.stream()
            .limit(4)
            .map(path -> path + "=" + textsByPath.get(path))
            .collect(Collectors.joining(", ", "{", "}"));
    if (shown.isEmpty() || !text.equals(other.text)) {
      return text;
    }
    return text.equals(Sight.OBJECT) ? details : paths.isEmpty() ? text : text + " " + details;
  }

  private static boolean isSummary(String path) {
    return path.endsWith("toString()");
  }
}
