package dev.holdfast.explore.search;

import dev.holdfast.worker.protocol.Message;
import java.util.TreeMap;
import java.util.TreeSet;

/** How far the search of one class has come. Each replaces the one before. */
public final class Standing implements Message {
  private static final long serialVersionUID = 1L;

  public final String className;

  public int branches;
  public int branchesReached;
  public int mutants;
  public int mutantsExposed;
  public int drafts;

  /** Runs of all kinds: on the real code and on mutants, to search and to trim. */
  public long runs;

  /** Why no test came of it, if none did. */
  public String obstacle = "";

  /** By Class#method, what the sandbox denied to each method that has no draft. */
  public final TreeMap<String, String> denials = new TreeMap<>();

  public final TreeSet<String> missingClasses = new TreeSet<>();

  /** The stable identifiers of its branches and mutants. Sent with the first standing only. */
  public long[] branchIds = {};

  public long[] mutantIds = {};

  Standing(String className) {
    this.className = className;
  }
}
