package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.File;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Names files in a way that is the same on every machine. The working, home and temporary folders
 * have stand-ins, and a file in the working folder is named relative to it.
 */
public final class Places {
  public static final String WORKING = "/project";
  public static final String HOME = "/home/user";
  public static final String TEMPORARY = "/tmp";

  /** Longest first, since one folder may lie in another. */
  private final Map<String, String> standIns = new TreeMap<>(Collections.reverseOrder());

  private final List<Path> installed = new ArrayList<>();

  private Places() {}

  /** The places of this JVM. */
  public static Places own() {
    Places places = new Places();
    places.standIns.putAll(Own.PLACES.standIns);
    places.installed.addAll(Own.PLACES.installed);
    return places;
  }

  public static Places none() {
    return new Places();
  }

  private Places findOwn() {
    add(System.getProperty("java.io.tmpdir"), TEMPORARY);
    add(System.getProperty("user.home"), HOME);
    add("", WORKING);
    installed.add(absolute(Paths.get(System.getProperty("java.home"))));
    for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator)) {
      Path root = absolute(new File(entry).toPath());
      if (!absolute(Paths.get("")).startsWith(root)) {
        installed.add(root);
      }
    }
    return this;
  }

  /** Adds the places of the JVM that noted these answers. */
  public Places with(List<Answer> answers) {
    for (Answer answer : answers) {
      if (answer.kind == Kind.PLACE) {
        standIns.put(answer.key, String.valueOf(answer.value));
      }
    }
    return this;
  }

  public String name(Path path) {
    return shorten(standIn(path));
  }

  static String shorten(String standIn) {
    if (standIn.equals(WORKING)) {
      return ".";
    }
    return standIn.startsWith(WORKING + '/') ? standIn.substring(WORKING.length() + 1) : standIn;
  }

  /** Gives any text back, unless it is a path in one of the places. */
  public String relocate(String text) {
    for (Map.Entry<String, String> place : standIns.entrySet()) {
      if (isWithin(text, place.getKey())) {
        return place.getValue() + text.substring(place.getKey().length());
      }
    }
    return text;
  }

  /** The same for paths anywhere in the text, as in a URL or a message. */
  public String relocateAllIn(String text) {
    String moved = text;
    for (Map.Entry<String, String> place : standIns.entrySet()) {
      String folder = place.getKey();
      for (int at = indexOf(folder, moved, 0);
          at >= 0;
          at = indexOf(folder, moved, at + place.getValue().length())) {
        moved = moved.substring(0, at) + place.getValue() + moved.substring(at + folder.length());
      }
    }
    return moved;
  }

  /**
   * Where a text names the folder, or -1. One as short as {@code /app} could be any word, and is
   * never found.
   */
  public static int indexOf(String folder, String text, int from) {
    int at = folder.lastIndexOf('/') > 0 ? text.indexOf(folder, from) : -1;
    while (at >= 0 && (isPartOfName(text, at - 1) || isPartOfName(text, at + folder.length()))) {
      at = text.indexOf(folder, at + 1);
    }
    return at;
  }

  private static boolean isPartOfName(String text, int at) {
    return at >= 0
        && at < text.length()
        && (Character.isLetterOrDigit(text.charAt(at)) || "-_".indexOf(text.charAt(at)) >= 0);
  }

  /** An absolute path with slashes. */
  String standIn(Path path) {
    Path whole = path.isAbsolute() ? path : Paths.get(WORKING).resolve(path);
    String text = slashed(whole.normalize());
    return path.isAbsolute() ? relocate(text) : text;
  }

  /** Whether the file comes with the JDK or the program, and so is there in every test. */
  boolean isInstalled(Path path) {
    Path whole = absolute(path);
    for (Path root : installed) {
      if (whole.startsWith(root)) {
        return true;
      }
    }
    return false;
  }

  List<Answer> toAnswers() {
    List<Answer> answers = new ArrayList<>();
    for (Map.Entry<String, String> place : standIns.entrySet()) {
      answers.add(new Answer(Kind.PLACE, place.getKey(), place.getValue()));
    }
    return answers;
  }

  private void add(String folder, String standIn) {
    Path real = absolute(new File(folder).toPath());
    if (real.getNameCount() > 0) {
      standIns.put(slashed(real), standIn);
    }
  }

  private static boolean isWithin(String path, String folder) {
    return path.startsWith(folder)
        && (path.length() == folder.length() || path.charAt(folder.length()) == '/');
  }

  static String slashed(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /** Found on first use. */
  static final class Own {
    static final Places PLACES = new Places().findOwn();

    private Own() {}
  }
}
