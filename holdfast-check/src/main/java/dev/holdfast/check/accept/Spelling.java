package dev.holdfast.check.accept;

import dev.holdfast.check.tell.JavaSource;
import dev.holdfast.checkworker.protocol.Sighting;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Statement;
import dev.holdfast.worker.source.Access;
import dev.holdfast.worker.source.Literals;
import dev.holdfast.worker.source.Syntax;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes values as Java for one file, and notes the imports that they need there. */
final class Spelling {
  private static final Pattern MARKED_TYPE =
      Pattern.compile(Statement.MARK_START + "(.*?)/(.*?)" + Statement.MARK_END);
  private static final Pattern PACKAGE_AND_TYPE =
      Pattern.compile("((?:[^.A-Z][^.]*\\.)*)([^.\\[]+)(.*)");

  final Set<String> imports = new HashSet<>();
  private final JavaSource source;

  Spelling(JavaSource source) {
    this.source = source;
  }

  String of(@Nullable Object value) throws CannotAccept {
    if (value instanceof Sighting.Member member) {
      return type(member.type) + "." + member.name;
    } else if (value instanceof Sighting.Elements array) {
      return "new " + type(array.type) + "[] {" + list(array.values) + "}";
    } else if (value instanceof Set<?> set) {
      return "new " + type("java.util.HashSet") + "<>(" + of(new ArrayList<>(set)) + ")";
    } else if (value instanceof List<?> list) {
      // Arrays.asList would take a lone null for its array.
      boolean loneNull = list.size() == 1 && list.get(0) == null;
      return type("java.util.Arrays")
          + ".asList("
          + (loneNull ? "(Object) null" : list(list))
          + ")";
    } else if (value != null
        && !value.getClass().isArray()
        && !Literals.canSpell(value, Access.PUBLIC)) {
      throw new CannotAccept("the new value cannot be written as a literal");
    }
    Syntax syntax = new Syntax(Access.PUBLIC, Framework.JUNIT5, new Draft("", "", ""));
    return MARKED_TYPE
        .matcher(Literals.spell(value, syntax).text)
        .replaceAll(type -> Matcher.quoteReplacement(type(type.group(1) + "." + type.group(2))));
  }

  String list(Collection<?> values) throws CannotAccept {
    List<String> parts = new ArrayList<>();
    for (Object value : values) {
      parts.add(of(value));
    }
    return String.join(", ", parts);
  }

  /** The shortest name of a type that is sure to mean it in this file. */
  String type(String canonicalName) {
    Matcher parts = PACKAGE_AND_TYPE.matcher(canonicalName);
    if (!parts.matches()) {
      return canonicalName;
    }
    String home = parts.group(1);
    String outermost = home + parts.group(2);
    String ownPackage = Objects.toString(source.root().getPackageName(), "") + ".";
    boolean isTaken =
        source.root().getImports().stream()
            .map(Imports::nameOf)
            .anyMatch(name -> name.endsWith("." + parts.group(2)) && !name.equals(outermost));
    boolean inScope =
        home.isEmpty()
            || home.equals("java.lang.")
            || home.equals(ownPackage)
            || Imports.has(source, outermost);
    if (isTaken || (!inScope && Imports.namesUsed(source).contains(parts.group(2)))) {
      return canonicalName;
    }
    if (!inScope) {
      imports.add(outermost);
    }
    return parts.group(2) + parts.group(3);
  }

  /** A text block whose lines start with the given indentation. */
  String textBlock(String value, String indentation) {
    List<String> lines = new ArrayList<>();
    for (String line : value.split("\n", -1)) {
      String quoted = Literals.quote(line, '"');
      String bare = quoted.substring(1, quoted.length() - 1).replaceFirst(" $", "\\\\s");
      lines.add(line.contains("\"\"") || line.endsWith("\"") ? bare : bare.replace("\\\"", "\""));
    }
    String newLine = Edit.lineEnding(source.text());
    StringBuilder block = new StringBuilder("\"\"\"");
    for (int i = 0; i < lines.size(); i++) {
      boolean isBlank = lines.get(i).isEmpty() && i < lines.size() - 1;
      block.append(newLine).append(isBlank ? "" : indentation).append(lines.get(i));
    }
    // With no line at the margin, only the closing quotes can say where it is.
    boolean marginIsLost =
        !value.endsWith("\n")
            && lines.stream().allMatch(line -> line.isEmpty() || line.startsWith(" "));
    return block + (marginIsLost ? "\\" + newLine + indentation : "") + "\"\"\"";
  }
}
