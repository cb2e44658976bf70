package dev.holdfast.check.compile;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the sources that may compile differently once some classes' APIs have changed.
 *
 * <p>Class files cannot tell: an inlined constant or an overload that lost leaves no trace there.
 * But javac reaches every class either by a name in the source or through the API of a class it has
 * reached already. So a source is safe if it names no class whose API leads to a changed one.
 */
final class Dependents {
  private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\u+(\\p{XDigit}{4})");

  private Dependents() {}

  static Set<String> of(
      Set<String> changed, List<Unit> inSight, Collection<String> sources, Charset encoding)
      throws IOException {
    if (changed.isEmpty() || sources.isEmpty()) {
      return Set.of();
    }
    Set<String> names = new HashSet<>();
    for (String name : leadingTo(changed, inSight)) {
      Collections.addAll(names, name.substring(name.lastIndexOf('/') + 1).split("\\$"));
    }
    Set<String> dependents = new HashSet<>();
    for (String source : sources) {
      Path file = Path.of(source);
      if (!Files.exists(file) || namesAny(new String(Files.readAllBytes(file), encoding), names)) {
        dependents.add(source);
      }
    }
    return dependents;
  }

  private static Set<String> leadingTo(Set<String> changed, List<Unit> inSight) throws IOException {
    Map<String, List<String>> mentionedBy = new HashMap<>();
    for (Unit unit : inSight) {
      for (String name : unit.classes().keySet()) {
        unit.mentions(name)
            .forEach(each -> mentionedBy.computeIfAbsent(each, key -> new ArrayList<>()).add(name));
      }
    }
    Set<String> found = new HashSet<>(changed);
    Deque<String> open = new ArrayDeque<>(changed);
    while (!open.isEmpty()) {
      mentionedBy.getOrDefault(open.pop(), List.of()).stream()
          .filter(found::add)
          .forEach(open::add);
    }
    return found;
  }

  private static boolean namesAny(String source, Set<String> names) {
    String text =
        UNICODE_ESCAPE
            .matcher(source)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))));
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || !isPartOfName(text.charAt(i))) {
        if (i > start && names.contains(text.substring(start, i))) {
          return true;
        }
        start = i + 1;
      }
    }
    return false;
  }

  private static boolean isPartOfName(char c) {
    return c != '$' && (Character.isJavaIdentifierPart(c) || Character.isSurrogate(c));
  }
}
