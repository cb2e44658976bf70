package dev.holdfast.explore.search;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.explore.build.Suggestions;
import dev.holdfast.worker.source.Types;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the controller tells every search, beyond the job. */
public final class Brief implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The classes among which to look for subtypes and factories. It holds the included ones. */
  public final List<String> classNames = new ArrayList<>();

  /** Those of the {@link #subjects} that are to be searched. */
  public final TreeSet<String> chosen = new TreeSet<>();

  /** The lines to leave out, by source file, as in {@code com/acme/Cart.java}. */
  public final Map<String, BitSet> coveredLines = new TreeMap<>();

  /** Newest first. */
  public final List<String> recordingFiles = new ArrayList<>();

  public final Suggestions suggestions = new Suggestions();

  /** For each class; 0 leaves the end to the deadline. */
  public long steps;

  public boolean huntsMutants = true;

  /** The included classes, by their top-level class. */
  public Map<String, List<String>> subjects(Rules rules) {
    Set<String> all = new HashSet<>(classNames);
    Map<String, List<String>> subjects = new TreeMap<>();
    for (String name : classNames) {
      if (rules.includesClass(name)) {
        subjects.computeIfAbsent(topLevelOf(name, all), none -> new ArrayList<>()).add(name);
      }
    }
    return subjects;
  }

  private static String topLevelOf(String name, Set<String> all) {
    String outer = Types.outermost(name);
    return all.contains(outer) ? outer : name;
  }
}
