package dev.holdfast.worker.protocol;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one worker is to do. */
public final class Job implements Serializable {
  private static final long serialVersionUID = 1L;

  public final Task task;

  /** Plain jars and folders: nested jars are unpacked, and modules are listed here too. */
  public final List<String> classPath = new ArrayList<>();

  /** Packages that tests cannot join: signed, sealed, or in a named module. */
  public final Set<String> closedPackages = new HashSet<>();

  /** Units that an earlier worker started. */
  public final Set<String> skip = new HashSet<>();

  /** Those of them in which a worker was lost. */
  public final Set<String> lost = new HashSet<>();

  /** The rules, in their text form. */
  public String rules = "";

  public BuildSettings buildSettings = new BuildSettings();

  public Framework framework = Framework.JUNIT5;
  public long seed;

  /** This worker does the part numbered {@code shard} of {@code shards}, counting from 0. */
  public int shard;

  public int shards = 1;

  /** When to wind up, in epoch milliseconds. */
  public long deadline = Long.MAX_VALUE;

  public Job(Task task) {
    this.task = task;
  }
}
