package dev.holdfast.walk.web;

import static java.util.Objects.requireNonNull;

import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Walk;
import java.time.Instant;
import java.util.List;

/**
 * The body of a web finding's replay file.
 *
 * @param clock when the walk begins, by the page's clock
 * @param seed of the page's random numbers
 */
public record WebFinding(String url, String clock, int seed, Fault fault, List<Step> steps) {
  public static final String KIND = "web";

  public WebFinding {
    requireNonNull(url, "the url is missing");
    requireNonNull(fault, "the fault is missing");
    steps = List.copyOf(requireNonNull(steps, "the steps are missing"));
    clock = Instant.parse(requireNonNull(clock, "the clock is missing")).toString();
    if (steps.stream().anyMatch(step -> step.kind() == Kind.EDIT || step.kind() == Kind.DROP)) {
      throw new IllegalArgumentException("edit and drop are not steps");
    }
  }

  Walk walk() {
    return new Walk(seed, steps);
  }

  /** What a person does to see the fault. Opening the page is a step only if it is all they do. */
  List<String> instructions() {
    return steps.isEmpty() ? List.of("Open " + url) : steps.stream().map(Step::describe).toList();
  }
}
