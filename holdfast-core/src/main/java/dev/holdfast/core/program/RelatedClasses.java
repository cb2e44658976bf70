package dev.holdfast.core.program;

import dev.holdfast.agent.rules.Rules;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The classes among which a search looks for subtypes and factories. */
public final class RelatedClasses {
  private static final int MOST_RELATED_CLASSES = 8_000;

  private RelatedClasses() {}

  /** The included classes, and those that share the most of their package's name. */
  public static List<String> of(Rules rules, ClassIndex classes) {
    Set<String> related = new TreeSet<>();
    classes.names().stream().filter(rules::includesClass).forEach(related::add);
    Set<String> packages = new TreeSet<>();
    related.forEach(name -> packages.add(name.substring(0, name.lastIndexOf('.') + 1)));
    for (int depth = 6; depth >= 2; depth--) {
      String prefix = "^((?:[^.]+\\.){0," + depth + "}).*";
      List<String> roots =
          packages.stream().map(name -> name.replaceFirst(prefix, "$1")).distinct().toList();
      List<String> wider =
          classes.names().stream()
              .filter(name -> roots.stream().anyMatch(name::startsWith))
              .toList();
      related.addAll(wider.size() <= MOST_RELATED_CLASSES ? wider : List.of());
    }
    return List.copyOf(related);
  }
}
