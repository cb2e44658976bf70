package dev.holdfast.walk.search;

import static java.util.Objects.requireNonNull;

import dev.holdfast.walk.model.Action;
import dev.holdfast.walk.model.Field;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.SampleFile;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import dev.holdfast.walk.values.Values;
import dev.holdfast.worker.walk.Dice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Turns a chosen action into what a person would do: fill a form before sending it, or click on.
 */
final class Tactics {
  private static final int MOST_FIELDS = 30;
  private static final int FEW = 3;
  private static final int MOST_REPEATS = 12;
  private static final Set<Kind> REPEATABLE =
      Set.of(Kind.CLICK, Kind.PRESS, Kind.SCROLL, Kind.CUSTOM);
  private static final List<SampleFile> SAMPLES = List.of(SampleFile.values());
  private static final Field ANY_TEXT = new Field("text", "", "", true, List.of(), Map.of());

  private final Dice dice;
  private final Values values;
  private final Experience experience;
  private final Frontier frontier;

  /** The walk that the steps go into. */
  interface Walker {
    View view();

    /** The most promising of some of the view's actions. */
    Optional<Offer> choose(List<Offer> offers);

    /** False if the step could not be taken, or the walk is over. */
    boolean take(Offer offer, Step step);
  }

  Tactics(Dice dice, Values values, Guide guide) {
    this.dice = dice;
    this.values = values;
    experience = guide.experience;
    frontier = guide.frontier;
  }

  void carryOut(Offer offer, Walker walker) {
    String form = offer.action().form();
    View before = walker.view();
    if (experience.maySubmit(offer)) {
      if (experience.habitOf(offer) == null || dice.chance(0.9)) {
        complete(form, "", walker);
      }
      View filled = walker.view();
      if (again(offer, walker)) {
        sendMore(offer, filled, walker);
      }
    } else if (offer.action().field() != null
        && !form.isEmpty()
        && sendsWhole(form, walker.view())) {
      // What a field holds may count only once its form is sent.
      take(offer, walker);
      complete(form, fieldName(offer), walker);
      submit(form, walker);
    } else if (prepare(offer, walker) ? again(offer, walker) : take(offer, walker)) {
      followUp(offer, before, walker);
    }
  }

  /** Makes a choice that an action's code reads and waits for. False if there is none to make. */
  private boolean prepare(Offer offer, Walker walker) {
    Habit habit = experience.habitOf(offer);
    if (habit == null || frontier.prospectOf(habit.behaviour).heat() < 1 || !dice.chance(0.6)) {
      return false;
    }
    List<Offer> choices =
        walker.view().offers.stream()
            .filter(
                other ->
                    other.isChoice()
                        && habit.reads.contains(other.action().shape())
                        && !other.action().shape().equals(offer.action().shape()))
            .toList();
    return dice.weighted(choices, this::appeal).map(choice -> take(choice, walker)).orElse(false);
  }

  /** Whether to send a form whole. Its button may be disabled until the fields are right. */
  private boolean sendsWhole(String form, View view) {
    boolean isReal = form.startsWith("form");
    boolean hasSeveral =
        view.fieldsOf(form).stream().map(Tactics::fieldName).distinct().count() > 1;
    return dice.chance(isReal ? (hasSeveral ? 0.8 : 0.5) : hasSeveral ? 0.4 : 0);
  }

  private void followUp(Offer offer, View before, Walker walker) {
    if (offer.kind() == Kind.TYPE) {

      Optional<Offer> keys =
          walker
              .view()
              .find(
                  other ->
                      other.kind() == Kind.PRESS
                          && Objects.equals(other.action().target(), offer.action().target()));
      if (keys.isPresent() && dice.chance(keys.get().action().guess() ? 0.6 : 0.95)) {
        // In a text area, Enter is only more text.
        boolean isArea =
            keys.get().action().guess()
                && requireNonNull(offer.action().field()).type().equals("textarea");
        String key = isArea || dice.chance(0.08) ? "Tab" : "Enter";
        walker.take(keys.get(), Step.of(Kind.PRESS, offer.action().target(), key));
      } else if (!offer.action().form().isEmpty()) {
        submit(offer.action().form(), walker);
      }
    } else if (offer.isChoice()) {
      if (offer.kind() == Kind.CHECK) {
        repeat(offer, before, walker);
      }
      if (dice.chance(0.7)) {
        submit(offer.action().form(), walker);
      }
    } else if (REPEATABLE.contains(offer.kind()) && !offer.isOpen()) {
      repeat(offer, before, walker);
    }
  }

  /** A form that stays for another entry is building a list, and lists of several can do more. */
  private void sendMore(Offer button, View filled, Walker walker) {
    Habit habit = experience.habitOf(button);
    View after = walker.view();
    if (habit != null
        && !habit.wasRepeated
        && after.path.equals(filled.path)
        && after.differsFrom(filled)
        && after.offers.size() >= filled.offers.size()) {
      habit.wasRepeated = true;
      for (int entries = 1;
          entries < FEW && walker.view().find(other -> other.id().equals(button.id())).isPresent();
          entries++) {
        complete(button.action().form(), "", walker);
        again(button, walker);
      }
    }
  }

  /** Counters, pages and lists have their limits some way off. */
  private void repeat(Offer offer, View before, Walker walker) {
    Habit habit = experience.habitOf(offer);
    View after = walker.view();
    if (habit == null
        || !after.differsFrom(before)
        || !after.path.equals(before.path)
        || offer.givesUp()) {
      return;
    }
    // What has opened a menu or a dialog is better followed into it.
    if (after.shapes.stream().filter(shape -> !before.shapes.contains(shape)).count() > FEW) {
      return;
    }
    if (!habit.wasRepeated || dice.chance(0.15)) {
      List<Offer> otherRows =
          after.offers.stream()
              .filter(other -> other.role().equals(offer.role()) && !other.id().equals(offer.id()))
              .toList();
      for (int i = 1; i < FEW && !otherRows.isEmpty(); i++) {
        again(dice.any(otherRows), walker);
      }
    }
    double heat = frontier.prospectOf(habit.behaviour).heat();
    int most = dice.chance(0.03) || (!habit.wasRepeated && heat > 0.5) ? MOST_REPEATS : 0;
    habit.wasRepeated = true;
    Set<Integer> digests = new HashSet<>(List.of(before.survey.digest()));
    for (int i = 0; i < most && digests.add(walker.view().survey.digest()); i++) {
      again(offer, walker);
    }
  }

  private boolean again(Offer offer, Walker walker) {
    return walker
        .view()
        .find(other -> other.id().equals(offer.id()))
        .map(same -> take(same, walker))
        .orElse(false);
  }

  private void submit(String form, Walker walker) {
    walker
        .choose(
            walker.view().offers.stream()
                .filter(offer -> offer.couldSubmit() && offer.action().form().equals(form))
                .filter(offer -> experience.maySubmit(offer) || experience.habitOf(offer) == null)
                .toList())
        .ifPresent(button -> take(button, walker));
  }

  /** Goes through a form's fields in order, those that appear on the way included. */
  private void complete(String form, String exceptField, Walker walker) {
    Set<String> done = new HashSet<>(List.of(exceptField));
    while (done.size() < MOST_FIELDS) {
      List<Offer> fields =
          walker.view().fieldsOf(form).stream()
              .filter(offer -> !done.contains(fieldName(offer)))
              .toList();
      if (fields.isEmpty()) {
        return;
      }
      String name = fieldName(fields.get(0));
      done.add(name);
      fill(fields.stream().filter(other -> fieldName(other).equals(name)).toList(), walker);
    }
  }

  /** Gives one field a value that should be accepted, or leaves it if it can do without. */
  private void fill(List<Offer> options, Walker walker) {
    Offer offer = dice.weighted(options, this::appeal).orElseThrow();
    Field field = requireNonNull(offer.action().field());
    boolean isEmpty = field.value().isEmpty();
    if (offer.kind() == Kind.TYPE) {
      // Outside a form with rules of its own, only the scripts know what is required.
      boolean mayBeNeeded = isEmpty && !(hasRules(offer, walker.view()) && dice.chance(0.6));
      boolean mayBeWrong =
          !isEmpty
              && !hasRules(offer, walker.view())
              && !values.wasAccepted(offer.action().shape(), field.value());
      if (!field.valid() || mayBeNeeded || dice.chance(mayBeWrong ? 0.7 : 0.15)) {
        String text = values.acceptable(offer.action().shape(), field);
        walker.take(offer, Step.of(Kind.TYPE, offer.action().target(), text));
      }
    } else {
      double others = options.stream().mapToDouble(this::appeal).sum();
      double asItIs = offer.kind() == Kind.UNCHECK ? 4 : field.type().equals("radio") ? 0.3 : 0.7;
      if (!field.valid()
          || dice.chance(others / (others + asItIs * (1 + values.demandFor(field.value()))))) {
        take(offer, walker);
      }
    }
  }

  private static boolean hasRules(Offer offer, View view) {
    return view.fieldsOf(offer.action().form()).stream()
        .anyMatch(other -> requireNonNull(other.action().field()).limits().containsKey("required"));
  }

  /** Options that were never chosen come first, and those that unreached code asks for. */
  private double appeal(Offer option) {
    return (experience.triesOf(option) == 0 ? 3 : 1) + values.demandFor(option.action().code());
  }

  /** The options of a list, and the buttons of a radio group, are one field. */
  private static String fieldName(Offer offer) {
    Target target = requireNonNull(offer.action().target());
    return target.shape()
        + (requireNonNull(offer.action().field()).type().equals("radio")
            ? ""
            : " " + target.index());
  }

  private boolean take(Offer offer, Walker walker) {
    return walker.take(offer, stepFor(offer, walker.view()).withAnswer(answerFor(offer)));
  }

  private Step stepFor(Offer offer, View view) {
    Action action = offer.action();
    String given = action.kind() == Kind.PRESS ? Values.spelled(action.value()) : action.value();
    Function<String, Step> step = value -> Step.of(action.kind(), action.target(), value);
    boolean isOpen = action.value().isEmpty();
    return switch (action.kind()) {
      case TYPE -> step.apply(textFor(offer, view));
      case PRESS -> isOpen ? step.apply(values.key(action.shape())) : step.apply(given);
      case CLICK ->
          isOpen && !action.shape().matches("a\\b.*")
              ? step.apply(values.modifiers(action.shape(), 0.12))
              : step.apply(given);
      case SCROLL -> step.apply(dice.any("600", "5000", "5000", "-5000"));
      case EDIT -> edit(action);
      case DRAG -> drag(action, view);
      default -> step.apply(given);
    };
  }

  private String textFor(Offer offer, View view) {
    Habit habit = experience.habitOf(offer);
    boolean isNewPlace = habit != null && habit.tries > 1 && habit.triesIn(view.name) < 2;
    String shape = offer.action().shape();
    return values
        .proven(shape)
        .filter(value -> dice.chance(isNewPlace ? 0.75 : 0.25))
        .orElseGet(() -> values.probing(shape, requireNonNull(offer.action().field())));
  }

  private Step edit(Action action) {
    String operation =
        action.value().isEmpty() ? dice.any("type", "paste", "delete", "move") : action.value();
    return switch (operation) {
      case "paste" ->
          Step.of(Kind.PASTE, action.target(), values.probing(action.shape(), ANY_TEXT));
      case "delete" -> Step.of(Kind.PRESS, action.target(), dice.any("Backspace", "Delete"));
      case "move" ->
          Step.of(
              Kind.PRESS,
              action.target(),
              dice.any("ArrowLeft", "ArrowRight", "Home", "End", "Shift+ArrowLeft", "Shift+Home"));
      default -> Step.of(Kind.PRESS, action.target(), dice.any("a", "e", "1", "Space", ".", "@"));
    };
  }

  private Step drag(Action action, View view) {
    List<Target> ends = new ArrayList<>(view.drops);
    if (ends.isEmpty() || dice.chance(0.1)) {
      view.offers.stream()
          .filter(
              other ->
                  other.action().target() != null
                      && (other.kind() == Kind.DRAG || other.action().guess()))
          .forEach(other -> ends.add(other.action().target()));
    }
    ends.remove(action.target());
    if (ends.isEmpty() || dice.chance(view.drops.isEmpty() ? 0.5 : 0.05)) {
      return Step.of(
          Kind.DRAG,
          action.target(),
          dice.any("120,0", "-120,0", "0,80", "0,-80", "400,200", "-400,-200"));
    }
    Target end =
        dice.weighted(ends, other -> 1 + values.demandFor(other.label().toLowerCase(Locale.ROOT)))
            .orElseThrow();
    return new Step(Kind.DRAG, action.target(), "", end, "");
  }

  private String answerFor(Offer offer) {
    Habit habit = experience.habitOf(offer);
    double cancelling = habit != null && habit.tries == 1 ? 1 : 0.25;
    return switch (offer.kind() == Kind.UPLOAD ? "file" : habit == null ? "" : habit.dialog) {
      case "file" -> SAMPLES.get((habit == null ? 0 : habit.tries) % SAMPLES.size()).fileName();
      case "confirm" -> dice.chance(cancelling) ? Step.CANCEL : Step.OK;
      case "prompt" ->
          dice.chance(cancelling) ? Step.CANCEL : values.probing(offer.action().shape(), ANY_TEXT);
      default -> "";
    };
  }
}
