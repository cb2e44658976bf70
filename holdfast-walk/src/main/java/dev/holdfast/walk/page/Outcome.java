package dev.holdfast.walk.page;

import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Survey;
import java.util.List;

/**
 * What came of a step.
 *
 * @param step as it was done, with the element and the answer that were really used
 * @param timerDelay the longest delay among the timers that ran
 * @param dialog "confirm", "prompt" or "file" if the step opened one, or else empty
 * @param lost whether the page can take no more steps
 */
public record Outcome(
    Step step, List<Fault> faults, long timerDelay, String dialog, Survey survey, boolean lost) {}
