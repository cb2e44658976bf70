package dev.holdfast.walk.search;

import dev.holdfast.walk.page.Coverage;
import dev.holdfast.walk.page.Gap;
import dev.holdfast.walk.page.Script;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which actions have come close to code that no walk has reached, and what that code waits for. */
final class Frontier {
  private static final Pattern CONDITION =
      Pattern.compile("\\b(?:if|while|switch|assert) ?\\([^;{\\n]*|[^;{}\\n]*$");
  private static final Pattern NAME = Pattern.compile("[A-Za-z_$][\\w$]+");

  /** Code that has been passed by this often, as a framework's soon is, is given up. */
  private static final int MOST_MISSES = 25;

  private static final int MOST_MISSES_OF_ALARM = 200;

  /** A name that more kinds of action write to says little of any. */
  private static final int MOST_WRITERS = 12;

  private static final double PLAIN = 1.6;
  private static final double ALARM = 5;
  private static final double CHANGE = 15;

  private final Predicate<Script.Span> isChanged;
  private final Map<Gap, Lead> leads = new HashMap<>();
  private final Map<String, Set<Lead>> leadsByBehaviour = new HashMap<>();
  private final Map<String, Set<String>> writersByName = new HashMap<>();
  private final Set<String> reachingChanges = new HashSet<>();
  private final Map<String, Prospect> prospects = new HashMap<>();

  /**
   * What an action may yet reach.
   *
   * @param heat low for plain code, and higher for code that reports a fault or has changed
   * @param enablers the behaviours that write to a name which the conditions of that code read
   */
  record Prospect(double heat, Set<String> enablers) {}

  private static final class Lead {
    final Gap gap;
    final boolean raisesAlarm;
    final List<String> names;
    int misses;
    boolean hasFailed;

    Lead(Gap gap) {
      this.gap = gap;
      raisesAlarm = gap.raisesAlarm();
      names =
          CONDITION
              .matcher(gap.leadUp(Gap.CONDITION).toLowerCase(Locale.ROOT).strip())
              .results()
              .flatMap(condition -> NAME.matcher(condition.group()).results())
              .map(MatchResult::group)
              .distinct()
              .toList();
    }

    boolean isSpent() {
      return hasFailed
          || misses > (raisesAlarm ? MOST_MISSES_OF_ALARM : MOST_MISSES)
          || !gap.isOpen();
    }

    /** Fades, since some code cannot be reached at all. */
    double worth() {
      // A long script is mostly libraries, whose checks are for programmers and not for users.
      double ownership = Math.min(1, Math.sqrt(40_000.0 / gap.code().script().length()));
      return raisesAlarm
          ? ALARM * ownership / (1 + misses / 5.0)
          : Math.min(1, gap.code().length() / 40.0) / (1 + misses / 3.0);
    }
  }

  /**
   * @param isChanged tells the functions that walks should keep near
   */
  Frontier(Predicate<Script.Span> isChanged) {
    this.isChanged = isChanged;
  }

  /**
   * @param behaviours of the action, and then of the fields that it read
   */
  void ran(List<String> behaviours, Coverage.Gain gain, boolean assertionFailed) {
    for (Gap gap : gain.gaps()) {
      Lead lead = leads.computeIfAbsent(gap, Lead::new);
      lead.hasFailed |= assertionFailed && gap.isAssertion();
      lead.misses++;
      if (!lead.isSpent()) {
        for (String behaviour : behaviours) {
          leadsByBehaviour.computeIfAbsent(behaviour, key -> new LinkedHashSet<>()).add(lead);
        }
      }
    }
    for (String name : gain.writes()) {
      writersByName.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(behaviours.get(0));
    }
    if (reachesChange(gain)) {
      reachingChanges.addAll(behaviours);
    }
    prospects.clear();
  }

  boolean reachesChange(Coverage.Gain gain) {
    return gain.ranOne(isChanged);
  }

  boolean hasReachedChange() {
    return !reachingChanges.isEmpty();
  }

  Prospect prospectOf(String behaviour) {
    return prospects.computeIfAbsent(behaviour, this::assess);
  }

  private Prospect assess(String behaviour) {
    Set<Lead> near = leadsByBehaviour.getOrDefault(behaviour, new HashSet<>());
    near.removeIf(Lead::isSpent);
    double plain = 0;
    double alarm = 0;
    double most = 0;
    for (Lead lead : near) {
      double worth = lead.worth();
      plain += lead.raisesAlarm ? 0 : worth;
      alarm = Math.max(alarm, lead.raisesAlarm ? worth : 0);
      most = Math.max(most, worth);
    }
    double enough = most / 2;
    Set<String> enablers =
        near.stream()
            .filter(lead -> lead.worth() >= enough)
            .limit(4)
            .flatMap(lead -> lead.names.stream())
            .map(name -> writersByName.getOrDefault(name, Set.of()))
            .filter(writers -> writers.size() <= MOST_WRITERS)
            .flatMap(Set::stream)
            .collect(Collectors.toSet());
    double change = reachingChanges.contains(behaviour) ? CHANGE : 0;
    return new Prospect(PLAIN * plain / (1 + plain) + alarm + change, enablers);
  }
}
