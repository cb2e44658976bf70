package dev.holdfast.check.accept;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import dev.holdfast.check.tell.JavaSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Keeps a file's imports in step with edits to its body. An import is written "static a.B.c". */
final class Imports {
  private Imports() {}

  /** Adds the wanted imports, and removes those that the edits have left unused. */
  static String tidy(JavaSource original, String edited, Set<String> wanted) {
    JavaSource source = new JavaSource(edited);
    Set<String> wasUsed = namesUsed(original);
    Set<String> isUsed = namesUsed(source);
    List<? extends ImportTree> imports = source.root().getImports();
    List<Edit> edits = new ArrayList<>();
    for (String name : new TreeSet<>(wanted)) {
      if (isUsed.contains(simpleName(name)) && !has(source, name)) {
        edits.add(insertion(source, name));
      }
    }
    for (ImportTree each : imports) {
      String simple = simpleName(nameOf(each));
      boolean isLinked = edited.contains("{@link " + simple);
      if (wasUsed.contains(simple) && !isUsed.contains(simple) && !isLinked) {
        edits.add(Edit.removal(edited, source.start(each), source.end(each)));
      }
    }
    return Edit.apply(edited, edits);
  }

  static boolean has(JavaSource source, String name) {
    String wildcard = name.substring(0, name.lastIndexOf('.') + 1) + "*";
    return source.root().getImports().stream()
        .map(Imports::nameOf)
        .anyMatch(each -> each.equals(name) || each.equals(wildcard));
  }

  static String nameOf(ImportTree tree) {
    return (tree.isStatic() ? "static " : "") + tree.getQualifiedIdentifier();
  }

  static String simpleName(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  static Set<String> namesUsed(JavaSource source) {
    return source.root().getTypeDecls().stream()
        .flatMap(type -> source.find(IdentifierTree.class, type).stream())
        .map(Object::toString)
        .collect(Collectors.toSet());
  }

  /** In alphabetical order among those of its kind. */
  private static Edit insertion(JavaSource source, String name) {
    String text = source.text();
    String line = "import " + name + ";" + Edit.lineEnding(text);
    List<? extends ImportTree> all = source.root().getImports();
    List<? extends ImportTree> kin =
        all.stream().filter(each -> each.isStatic() == name.startsWith("static ")).toList();
    for (ImportTree each : kin) {
      if (nameOf(each).compareTo(name) > 0) {
        return new Edit(source.start(each), source.start(each), line);
      }
    }
    List<? extends ImportTree> before = kin.isEmpty() ? all : kin;
    Tree last = before.isEmpty() ? source.root().getPackage() : before.get(before.size() - 1);
    int end = last == null ? 0 : source.end(last);
    int lineEnd = text.indexOf('\n', end) + 1;
    int at =
        end > 0 && lineEnd > 0 && text.substring(end, lineEnd).matches("\\s*(//.*\\s*)?")
            ? lineEnd
            : end;
    return new Edit(at, at, line);
  }
}
