package dev.holdfast.core.program;

import dev.holdfast.agent.rules.NamePattern;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.NearNames;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Refuses a pattern that matches nothing, and says what it may have meant. */
public final class IncludeCheck {
  private static final int MOST_SHOWN = 5;

  private IncludeCheck() {}

  public static void require(Collection<String> patterns, ClassIndex classes) throws IOException {
    for (String text : patterns) {
      NamePattern pattern = new NamePattern(text);
      List<String> matched =
          classes.names().stream().filter(pattern::matchesClass).sorted().toList();
      if (matched.isEmpty()) {
        throw new BadInput(
            "The pattern " + text + " matches no class of the program.",
            adviceOnClass(text.split("#")[0], classes.names()));
      }
      if (text.contains("#")) {
        requireMethod(text, matched, classes);
      }
    }
  }

  private static void requireMethod(String text, List<String> owners, ClassIndex classes)
      throws IOException {
    NamePattern pattern = new NamePattern(text);
    Set<String> methods = new TreeSet<>();
    for (String owner : owners) {
      for (String method : classes.methodsOf(owner)) {
        if (pattern.matchesMethod(owner, method)) {
          return;
        } else if (method.matches("[^<$]+")) {
          methods.add(method);
        }
      }
    }
    List<String> near = NearNames.to(text.substring(text.indexOf('#') + 1), methods);
    throw new BadInput(
        "The pattern " + text + " matches no method.",
        near.isEmpty() ? "Its methods include " + some(methods.stream()) + "." : didYouMean(near));
  }

  private static String adviceOnClass(String typed, Set<String> classes) {
    Set<String> packages = new TreeSet<>();
    for (String name : classes) {
      for (String p = ClassIndex.packageOf(name); !p.isEmpty(); p = ClassIndex.packageOf(p)) {
        packages.add(p);
      }
    }
    List<String> known = Stream.concat(packages.stream(), classes.stream().sorted()).toList();
    String name = typed.replaceAll("^[.*]+|[.*]+$", "");
    List<String> near = known.stream().filter(each -> each.endsWith("." + name)).toList();
    if (near.isEmpty()) {
      near = NearNames.to(name, known);
    }
    if (!near.isEmpty()) {
      return didYouMean(near);
    } else if (classes.isEmpty()) {
      return "Its class path holds no classes. Build it first, or name them with --class-path.";
    }
    Stream<String> homes = classes.stream().map(each -> each.replaceFirst("\\.[^.]*$", ""));
    return "Name a package or class of its own, such as " + some(homes.distinct().sorted()) + ".";
  }

  private static String didYouMean(List<String> near) {
    return "Did you mean " + String.join(" or ", near.stream().limit(MOST_SHOWN).toList()) + "?";
  }

  private static String some(Stream<String> names) {
    return String.join(", ", names.limit(MOST_SHOWN).toList());
  }
}
