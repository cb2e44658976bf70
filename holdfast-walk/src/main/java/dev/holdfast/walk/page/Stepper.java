package dev.holdfast.walk.page;

import dev.holdfast.walk.browser.Json;
import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Survey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes steps in one tab, and lets the page come to rest after each. */
final class Stepper {
  private static final int MOST_SETTLING_ROUNDS = 8;

  /** The wheel scrolls on the compositor's thread, and the page hears of it frames later. */
  private static final int FRAMES_AFTER_SCROLLING = 3;

  private final Tab tab;
  private final Hands hands;
  private final Faults faults;
  private final Pace pace;

  /** The page at rest. The survey is there only if it was asked for. */
  record Settled(long timerDelay, List<String> broken, @Nullable Survey survey) {}

  /** A step as it was done, and the page after it. */
  record Taken(Step step, Settled settled) {}

  Stepper(Tab tab, Hands hands, Faults faults, Pace pace) {
    this.tab = tab;
    this.hands = hands;
    this.faults = faults;
    this.pace = pace;
  }

  /** Empty if a person could not take the step now. */
  Optional<Taken> take(Step step, boolean survey) {
    tab.dialogs.expect(step.answer());
    if (step.kind() == Kind.TYPE || step.kind() == Kind.PASTE) {
      faults.noteTyped(step.value());
    }
    return hands
        .perform(step, pace != Pace.FAITHFUL)
        .map(
            done -> {
              Settled settled =
                  settle(
                      step.millis(),
                      survey,
                      step.kind() == Kind.SCROLL ? FRAMES_AFTER_SCROLLING : 0);
              return new Taken(done.withAnswer(tab.dialogs.given()), settled);
            });
  }

  /** Lets the time of one step pass. */
  Settled pause() {
    return settle(Step.PACE_MILLIS, false, 0);
  }

  /** Lets time pass, and follows whatever loading that sets off. */
  private Settled settle(long millis, boolean survey, int leastFrames) {
    int frames = Math.max(leastFrames, pace == Pace.FAITHFUL ? 1 : 0);
    long timerDelay = 0;
    for (int round = 1; round <= MOST_SETTLING_ROUNDS; round++) {
      tab.awaitLoaded();
      Map<String, Object> request =
          Json.object(
              "millis", round == 1 ? millis : Step.PACE_MILLIS, "frames", frames, "survey", survey);
      Settled settled = tab.tryCall("settle", request, Settled.class).orElse(null);
      boolean choseFile = tab.dialogs.chooseFile().map(tab::await).isPresent();
      timerDelay = Math.max(timerDelay, settled == null ? 0 : settled.timerDelay);
      if (settled != null
          && !choseFile
          && (tab.traffic.isQuiet() || round == MOST_SETTLING_ROUNDS)) {
        settled.broken.forEach(message -> faults.add(Fault.Type.INVARIANT, message));
        return new Settled(timerDelay, settled.broken, settled.survey);
      }
    }
    throw new PageLost(null, "the page keeps navigating");
  }
}
