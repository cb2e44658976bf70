package dev.holdfast.walk.page;

import static java.util.Objects.requireNonNull;

import dev.holdfast.core.BadInput;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the steps that the user's script gave to {@code holdfast.setup}. */
final class Setup {
  /** How many steps' time an element may take to appear, or a function to end. */
  private static final int PATIENCE = 150;

  private final Tab tab;
  private final Stepper stepper;

  /** With nothing set, the step is a function, which stays in the page. */
  record Instruction(
      @Nullable String click,
      @Nullable String type,
      @Nullable String text,
      @Nullable String press) {
    Optional<Step> asStep() {
      if (click != null) {
        return Optional.of(Step.of(Kind.CLICK, Target.matching(click), ""));
      }
      if (type != null) {
        return Optional.of(
            Step.of(Kind.TYPE, Target.matching(type), Objects.requireNonNullElse(text, "")));
      }
      return Optional.ofNullable(press).map(key -> Step.of(Kind.PRESS, null, key));
    }
  }

  record Call(boolean done, @Nullable String error) {}

  Setup(Tab tab, Stepper stepper) {
    this.tab = tab;
    this.stepper = stepper;
  }

  void run(Path script) {
    Instruction[] instructions =
        tab.tryCall("setupSteps", null, Instruction[].class).orElse(new Instruction[0]);
    for (int i = 0; i < instructions.length; i++) {
      Optional<Step> step = instructions[i].asStep();
      String failure = step.isPresent() ? take(step.get()) : call(i);
      if (failure != null) {
        throw new BadInput(
            "Step " + (i + 1) + " of the set-up failed: " + failure + ".",
            "Correct " + script + ".");
      }
    }
  }

  private @Nullable String take(Step step) {
    for (int round = 0; round < PATIENCE; round++) {
      if (stepper.take(step, false).isPresent()) {
        return null;
      }
      stepper.pause();
    }
    return "there is no " + requireNonNull(step.target()).describe() + " to operate";
  }

  private @Nullable String call(int index) {
    tab.ask("startSetup", index);
    for (int round = 0; round < PATIENCE; round++) {
      stepper.pause();
      Call call = tab.tryCall("setupCall", null, Call.class).orElse(new Call(true, null));
      if (call.done) {
        return call.error;
      }
    }
    return "it never ended";
  }
}
