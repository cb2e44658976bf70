package dev.holdfast.worker.protocol;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** How the replays reached each method, from which the controller explains a missing test. */
public final class ReplayReport implements Message {
  private static final long serialVersionUID = 1L;

  /**
   * By the stable id of a method's entry: Class#method of the testable calls that were open at its
   * first call, innermost first.
   */
  public final Map<Long, List<String>> callersByEntry = new HashMap<>();

  /** By class: the stable ids that its static initializer reaches without any external input. */
  public final Map<String, Set<Long>> slotsByInitializer = new HashMap<>();

  /** The stable ids that any static initializer reached. */
  public final Set<Long> initializerSlots = new TreeSet<>();

  /** Why a main was not replayed to its end. */
  public final Set<String> mainReplayLimits = new TreeSet<>();
}
