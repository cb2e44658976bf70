package dev.holdfast.core.layout;

import dev.holdfast.worker.protocol.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses one file's imports, and spells the marked types and members accordingly. */
public final class Imports {
  private static final Pattern MARK =
      Pattern.compile(Statement.MARK_START + "([^/#]*)([/#])(.*?)" + Statement.MARK_END);
  private static final Pattern IMPORT =
      Pattern.compile("^import (static )?(.*\\.(.+));$", Pattern.MULTILINE);
  private static final Pattern UNQUALIFIED_TYPE = Pattern.compile("(?<![\\w$.])[A-Z][\\w$]*");

  /** Every class inherits these, and they hide a static import of the same name. */
  static final Set<String> INHERITED =
      Set.of("clone", "equals", "getClass", "hashCode", "notify", "toString", "wait");

  private final String packageName;
  private final Predicate<String> classExists;

  /** What each simple name stands for. */
  private final Map<String, String> types = new HashMap<>();

  private final Map<String, String> members = new HashMap<>();
  private final Set<String> typeImports = new TreeSet<>();
  private final Set<String> staticImports = new TreeSet<>();
  private final Set<String> avoided = new HashSet<>();

  Imports(String packageName, String className, Predicate<String> classExists) {
    this.packageName = packageName;
    this.classExists = classExists;
    types.put(className, qualify(packageName, className));
  }

  /** The text with every mark as its shortest spelling, whatever the clashes. */
  public static String plain(String marked) {
    return MARK.matcher(marked).replaceAll("$3");
  }

  /** Keeps the meaning of every name in a file that is being extended. */
  void keep(String source) {
    String code = JavaText.of(source).mask();
    for (Matcher line = IMPORT.matcher(code); line.find(); ) {
      boolean isStatic = line.group(1) != null;
      (isStatic ? members : types).put(line.group(3), line.group(2));
      (isStatic ? staticImports : typeImports).add(line.group(2));
    }
    for (Matcher name = UNQUALIFIED_TYPE.matcher(code); name.find(); ) {
      String own = qualify(packageName, name.group());
      types.putIfAbsent(name.group(), classExists.test(own) ? own : "java.lang." + name.group());
    }
  }

  /** Spells these types and static members without an import. */
  void avoid(Set<String> qualifiedNames) {
    avoided.addAll(qualifiedNames);
  }

  /** Gives contested simple names to the types that need no import, before any is spelled. */
  void reserve(Collection<String> markedTexts) {
    markedTexts.stream()
        .flatMap(text -> MARK.matcher(text).results())
        .filter(mark -> mark.group(2).equals("/") && needsNoImport(mark.group(1)))
        .sorted(Comparator.comparing(mark -> !mark.group(1).equals(packageName)))
        .forEachOrdered(mark -> type(mark.group(1), mark.group(3)));
  }

  String spell(String marked) {
    return MARK.matcher(marked)
        .replaceAll(
            mark ->
                Matcher.quoteReplacement(
                    mark.group(2).equals("/")
                        ? type(mark.group(1), mark.group(3))
                        : member(mark.group(1), mark.group(3))));
  }

  /** Whether the marked text is why the file has this import line. */
  static boolean needs(String marked, String importLine) {
    return MARK.matcher(marked)
        .results()
        .anyMatch(
            mark -> importLine.endsWith(" " + qualify(mark.group(1), top(mark.group(3))) + ";"));
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    staticImports.forEach(name -> lines.add("import static " + name + ";"));
    if (!staticImports.isEmpty()) {
      lines.add("");
    }
    typeImports.forEach(name -> lines.add("import " + name + ";"));
    return lines;
  }

  private String type(String owner, String name) {
    String top = top(name);
    String full = qualify(owner, top);
    boolean shadowed =
        owner.equals("java.lang")
            && !types.containsKey(top)
            && classExists.test(qualify(packageName, top));
    if (shadowed
        || avoided.contains(full)
        || !types.computeIfAbsent(top, free -> full).equals(full)) {
      return qualify(owner, name);
    }
    if (!needsNoImport(owner)) {
      typeImports.add(full);
    }
    return name;
  }

  private String member(String owner, String name) {
    String full = owner + "." + name;
    int dot = owner.lastIndexOf('.');
    if (dot < 0
        || avoided.contains(full)
        || INHERITED.contains(name)
        || !members.computeIfAbsent(name, free -> full).equals(full)) {
      return type(owner.substring(0, Math.max(dot, 0)), owner.substring(dot + 1)) + "." + name;
    }
    staticImports.add(full);
    return name;
  }

  private boolean needsNoImport(String owner) {
    return owner.equals(packageName) || owner.equals("java.lang") || owner.isEmpty();
  }

  private static String top(String name) {
    return name.split("[.\\[<]", 2)[0];
  }

  public static String qualify(String packageName, String name) {
    return packageName.isEmpty() ? name : packageName + "." + name;
  }
}
