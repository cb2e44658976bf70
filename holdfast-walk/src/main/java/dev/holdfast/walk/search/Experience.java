package dev.holdfast.walk.search;

import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.page.Coverage;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What each action has come to so far, and in which circumstances it was tried. */
final class Experience {

  private static final Pattern BUTTON_OR_LINK = Pattern.compile("(button|a|input|summary)\\W");

  /** More buttons of one look than this are taken for a list of data. */
  private static final int MOST_DISTINCT_BUTTONS = 8;

  private static final double GUESS = 0.15;
  private final Map<String, Habit> byRole = new HashMap<>();
  private final Map<String, Habit> byBehaviour = new LinkedHashMap<>();
  private final Map<String, Integer> rolesByFamily = new HashMap<>();
  private final Map<String, Integer> duplicatesByFamily = new HashMap<>();
  private final Map<Kind, Double> beliefInGuesses = new EnumMap<>(Kind.class);
  private final Map<String, Integer> triesById = new HashMap<>();
  private final Map<String, Integer> missesById = new HashMap<>();
  private final Set<String> readers = new HashSet<>();
  private final Set<String> shunned = new HashSet<>();

  /** Null for an action that has not been tried. */
  @Nullable Habit habitOf(Offer offer) {
    return byRole.get(offer.role());
  }

  Collection<Habit> habits() {
    return byBehaviour.values();
  }

  /** The habit of a step's action, which the first such step decides. */
  Habit took(Offer offer, View from, View to, Coverage.Gain gain) {
    triesById.merge(offer.id(), 1, Integer::sum);
    if (!to.survey.fieldsRead().isEmpty()) {
      readers.add(offer.kind() == Kind.TYPE ? offer.action().form() : offer.role());
    }
    return byRole.computeIfAbsent(offer.role(), role -> classify(offer, from, to, gain));
  }

  private Habit classify(Offer offer, View from, View to, Coverage.Gain gain) {
    boolean isAmongFirst =
        rolesByFamily.merge(offer.family(), 1, Integer::sum) <= MOST_DISTINCT_BUTTONS;
    boolean isButton =
        offer.kind() == Kind.CLICK && BUTTON_OR_LINK.matcher(offer.action().shape()).lookingAt();
    String behaviour;
    if (offer.action().field() != null || (isButton && isAmongFirst)) {
      behaviour = offer.role();
    } else if (offer.isOpen() || offer.action().target() == null) {
      behaviour = offer.family();
    } else {
      // Where only an ancestor listens, it is the code that tells elements apart.
      String look = offer.action().guess() ? offer.kind().name() : offer.family();
      behaviour = look + " " + gain.route() + (to.path.equals(from.path) ? "" : to.path);
    }
    boolean isDuplicate = byBehaviour.containsKey(behaviour);
    if (isDuplicate || (offer.isChoice() && gain.newCode() == 0)) {
      duplicatesByFamily.merge(offer.family(), 1, Integer::sum);
    }
    if (offer.action().guess()) {
      double belief = beliefInGuesses.getOrDefault(offer.kind(), GUESS);
      beliefInGuesses.put(
          offer.kind(),
          gain.newCode() > 0 ? Math.min(2 * belief, 2 * GUESS) : Math.max(0.8 * belief, GUESS / 8));
    }
    return byBehaviour.computeIfAbsent(behaviour, name -> new Habit(name, offer));
  }

  /** For an untried action: low if its like, or other guesses, did nothing of their own. */
  double chanceOfNews(Offer offer) {
    double belief = offer.action().guess() ? beliefInGuesses.getOrDefault(offer.kind(), GUESS) : 1;
    return belief / Math.pow(1 + duplicatesByFamily.getOrDefault(offer.family(), 0), 2);
  }

  int triesOf(Offer offer) {
    return triesById.getOrDefault(offer.id(), 0);
  }

  /** The element proved to be out of reach. */
  void missed(Offer offer) {
    missesById.merge(offer.id(), 1, Integer::sum);
  }

  /**
   * Keeps the search from an action that costs seconds each time, as one that hangs the page does.
   */
  void shun(Offer offer) {
    shunned.add(offer.id());
  }

  /** The chance that choosing an action leads to a step. */
  double feasibility(Offer offer) {
    int misses = missesById.getOrDefault(offer.id(), 0);
    double chance =
        misses == 0 ? 1 : (triesOf(offer) + 0.2) / (triesOf(offer) + misses * misses + 0.2);
    return shunned.contains(offer.id()) ? 0.002 * chance : chance;
  }

  /**
   * Whether a button may depend on the fields beside it. Outside a real form, that takes the button
   * reading a field, or the application reading the fields as they are typed in.
   */
  boolean maySubmit(Offer offer) {
    String form = offer.action().form();
    Habit habit = habitOf(offer);
    return offer.couldSubmit()
        && (form.startsWith("form")
            || readers.contains(form)
            || readers.contains(offer.role())
            || (habit != null && 3 * habit.effects < 2 * habit.tries));
  }
}
