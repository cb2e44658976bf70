package dev.holdfast.walk.search;

import static java.util.Objects.requireNonNull;

import dev.holdfast.walk.model.Action;
import dev.holdfast.walk.model.Field;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Survey;
import dev.holdfast.walk.model.Target;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What the page offers now, seen coarsely enough that like states count as one. */
final class View {
  private static final Set<Kind> INCIDENTAL =
      Set.of(Kind.BACK, Kind.FORWARD, Kind.RELOAD, Kind.SCROLL);

  final Survey survey;
  final List<Offer> offers = new ArrayList<>();

  /** One offer of each role. */
  final List<Offer> distinctOffers = new ArrayList<>();

  final List<Target> drops = new ArrayList<>();
  final Set<String> shapes = new HashSet<>();

  /** The address, without the numbers that tell one record from another. */
  final String path;

  /** Equal for two states with the same kinds of control. */
  final int key;

  final String name;

  /** The timers that are waiting, by their delay. */
  final Set<String> timers = new HashSet<>();

  private final List<String> facts = new ArrayList<>();

  View(Survey survey) {
    this.survey = survey;
    Set<String> controls = new HashSet<>();
    Set<String> roles = new HashSet<>();
    Map<String, Integer> familySizes = new LinkedHashMap<>();
    for (Action action : survey.actions()) {
      if (action.kind() == Kind.DROP) {
        drops.add(requireNonNull(action.target()));
        continue;
      }
      Offer offer = Offer.of(action);
      offers.add(offer);
      shapes.add(action.shape());
      if (action.kind() == Kind.WAIT) {
        timers.add(action.value());
      }
      if (roles.add(offer.role())) {
        distinctOffers.add(offer);
        noteValue(offer);
      }
      if (!action.guess() && !INCIDENTAL.contains(action.kind())) {
        controls.add(action.target() == null ? offer.family() : action.shape());
        // A list of several rows can do what a list of one cannot, such as lose one and go on.
        if (familySizes.merge(offer.family(), 1, Integer::sum) == 2
            && action.kind() == Kind.CLICK) {
          controls.add("several " + action.shape());
        }
      }
    }
    familySizes.forEach((family, size) -> facts.add(family + " x" + Math.min(size, 5)));
    path = survey.path().replaceAll("(?<=[/=])\\d+\\b|\\d{2,}", "0");
    key = 31 * controls.hashCode() + path.hashCode();
    name = "in " + key;
  }

  private void noteValue(Offer offer) {
    Field field = offer.action().field();
    if (field != null) {
      boolean isPlain = offer.isChoice() || field.value().isEmpty();
      facts.add(offer.role() + " = " + (isPlain ? field.value() : field.valid()));
    }
  }

  /** The finer points in which two states with one key may differ. */
  List<String> facts() {
    return facts;
  }

  boolean differsFrom(View other) {
    return key != other.key || survey.digest() != other.survey.digest();
  }

  Optional<Offer> find(Predicate<Offer> wanted) {
    return offers.stream().filter(wanted).findFirst();
  }

  /** The offers that fill in the fields of a form. */
  List<Offer> fieldsOf(String form) {
    return offers.stream()
        .filter(
            offer ->
                offer.action().field() != null
                    && !form.isEmpty()
                    && offer.action().form().equals(form))
        .toList();
  }
}
