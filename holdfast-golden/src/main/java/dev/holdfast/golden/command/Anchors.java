package dev.holdfast.golden.command;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes the relative paths of a command absolute, so that they mean the same in a scratch folder.
 */
public final class Anchors {
  /** An option glued to a path, as in {@code --config=x}, {@code -Ix} and {@code @x}. */
  private static final Pattern OPTION = Pattern.compile("[-\\w.]+=|-[IL]|@|-javaagent:");

  private static final Pattern LEADING_FOLDER = Pattern.compile("[\\w.][-\\w./]*/");

  private final Path base;
  private final boolean baseIsCopied;
  private final Set<String> outputs = new HashSet<>();
  private final Set<String> anchored = ConcurrentHashMap.newKeySet();

  /**
   * Anchors to the folder that the command was typed in.
   *
   * @param baseIsCopied whether each scratch folder is a copy of that folder. A bare name then
   *     means the copy, so that a stale {@code out.s} is not shared between cases.
   */
  public Anchors(Path base, boolean baseIsCopied) {
    this.base = base;
    this.baseIsCopied = baseIsCopied;
  }

  /** Notes a file that the command writes. Each case must get its own. */
  synchronized void output(String path) {
    outputs.add(path.replaceFirst("^\\./", ""));
  }

  String program(String word) {
    return word.contains("/") ? path(word) : word;
  }

  String argument(String word) {
    if (word.equals(".")
        || word.equals("..")
        || word.startsWith("--output=")
        || (baseIsCopied && !word.contains("/"))) {
      return word;
    }
    if (exists(word)) {
      return path(word);
    }
    Matcher option = OPTION.matcher(word);
    int start = option.lookingAt() ? option.end() : 0;
    String value = word.substring(start);
    if (start > 0 && exists(value) && !value.equals(".")) {
      return word.substring(0, start) + path(value);
    }
    return value.contains("/") && !value.contains("://")
        ? word.substring(0, start) + pathList(value)
        : word;
  }

  String pathList(String paths) {
    return Stream.of(paths.split(":", -1)).map(this::path).collect(joining(":"));
  }

  /** Anchors a word like {@code ../lib/*.c} by the folder that it starts with. */
  Token expanding(Token word) {
    Matcher folder = LEADING_FOLDER.matcher(word.source());
    if (!folder.lookingAt() || folder.group().equals("./") || !exists(folder.group())) {
      return word;
    }
    anchored.add(folder.group());
    return word.withSource(Token.literal(base + "/").source() + word.source());
  }

  private String path(String path) {
    if (!exists(path.equals("*") || path.endsWith("/*") ? path.replace('*', '.') : path)) {
      return path;
    }
    anchored.add(path);
    return base + "/" + path;
  }

  private synchronized boolean exists(String path) {
    if (path.isEmpty()
        || path.startsWith("/")
        || outputs.contains(path.replaceFirst("^\\./", ""))) {
      return false;
    }
    return new File(base.toFile(), path).exists();
  }

  /** Spells the anchored paths in a program's output as the user typed them. */
  public String undo(String output) {
    String text = output;
    for (String path : anchored) {
      text = text.replace(base + "/" + path, path);
    }
    return text;
  }
}
