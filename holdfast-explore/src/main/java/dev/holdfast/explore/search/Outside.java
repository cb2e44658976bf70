package dev.holdfast.explore.search;

import dev.holdfast.explore.build.Sketch;
import dev.holdfast.explore.build.Suggestions;
import dev.holdfast.explore.build.Told;
import dev.holdfast.explore.values.Dice;
import dev.holdfast.explore.values.Values;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.worker.scenario.Op;
import dev.holdfast.worker.scenario.Scenario;
import dev.holdfast.worker.scenario.Step;
import dev.holdfast.worker.scenario.StubAnswer;
import dev.holdfast.worker.scenario.StubCall;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Varies what stubs and the outside world answer. */
final class Outside {
  private static final Pattern BOUNDS =
      Pattern.compile("next(Int|Long)\\((?:(-?\\d{1,9}), ?)?(-?\\d{1,9})\\)");

  private final Subject subject;
  private final Suggestions suggestions;
  private final Values values;
  private final Dice dice;

  Outside(Subject subject, Suggestions suggestions) {
    this.subject = subject;
    this.suggestions = suggestions;
    values = subject.values;
    dice = values.dice;
  }

  @Nullable Scenario varied(Entry parent) {
    return parent.answers.isEmpty() || (!parent.stubCalls.isEmpty() && dice.percent(70))
        ? withStubAnswer(parent, dice.pick(parent.stubCalls))
        : withWorldAnswer(parent.scenario, dice.pick(parent.answers));
  }

  private @Nullable Scenario withStubAnswer(Entry parent, StubCall call) {
    int stub = parent.stepOfStub(call);
    boolean isVoid = call.method.getReturnType() == void.class;
    if (stub < 0
        || stub == parent.scenario.actIndex()
        || !subject.catalog.access.canUse(call.method)
        || (isVoid && dice.percent(70))) {
      return null;
    }
    List<StubAnswer.Way> ways = new ArrayList<>();
    for (int left = 1 + dice.streak(20, 2); left > 0; left--) {
      ways.add(isVoid || dice.oneIn(10) ? StubAnswer.Way.THROW : StubAnswer.Way.RETURN);
    }
    // After the stub's other answers, since the latest wins.
    int at = stub + 1;
    for (int i = at; i < parent.scenario.actIndex(); i++) {
      at =
          parent.scenario.step(i).op instanceof StubAnswer
                  && parent.scenario.step(i).inputs[0] == stub
              ? i + 1
              : at;
    }
    Sketch sketch = new Sketch(parent, at);
    subject.builder.call(subject.catalog.answering(call, ways), stub, sketch);
    return sketch.finish(parent, at, -1, -1);
  }

  private @Nullable Scenario withWorldAnswer(Scenario scenario, Answer old) {
    Object value = otherValue(old, scenario);
    if (value == null) {
      return null;
    }
    Step told = new Step(new Told(new Answer(old.kind, old.key, value)));
    boolean replaces = !old.kind.isSequence || old.kind == Answer.Kind.INPUT || dice.percent(70);
    for (int i = 0; i < scenario.size() && replaces; i++) {
      Op op = scenario.step(i).op;
      if (op instanceof Told
          && ((Told) op).answer.kind == old.kind
          && ((Told) op).answer.key.equals(old.key)) {
        return scenario.replacing(i, told);
      }
    }
    return scenario.inserting(0, told);
  }

  private @Nullable Object otherValue(Answer old, Scenario scenario) {
    switch (old.kind) {
      case CLOCK:
        return String.valueOf(suggestedOrFresh("clock", Instant.class));
      case RANDOM:
        return otherDraw(old);
      case INPUT:
        String typed =
            Told.answersIn(scenario).stream()
                .filter(each -> each.kind == old.kind)
                .map(each -> String.valueOf(each.value))
                .findFirst()
                .orElse("");
        return dice.oneIn(2)
            ? typed + suggestedOrFresh("input", String.class) + "\n"
            : values.varied(typed);
      case ENV:
        return suggestedOrFresh("env." + old.key, String.class);
      case PROPERTY:
        boolean isTheJvms = System.getProperty(old.key) != null;
        return isTheJvms ? null : suggestedOrFresh("property." + old.key, String.class);
      default:
        return null;
    }
  }

  private @Nullable Object otherDraw(Answer old) {
    Matcher bounds = BOUNDS.matcher(old.key);
    if (old.value == null || old.value instanceof String) {
      return null;
    } else if (bounds.matches()) {
      int least = bounds.group(2) == null ? 0 : Integer.parseInt(bounds.group(2));
      int most = Integer.parseInt(bounds.group(3)) - 1;
      Number drawn = (Number) Objects.requireNonNull(suggestedOrFresh("random", Integer.class));
      int draw =
          drawn.intValue() >= least && drawn.intValue() <= most
              ? drawn.intValue()
              : dice.oneIn(3) ? most : dice.between(least, most);
      return Values.convert(draw, old.value.getClass());
    } else if (!old.key.endsWith("()")) {
      return null;
    }
    boolean isShare = old.value instanceof Double || old.value instanceof Float;
    return isShare
        ? Values.convert(dice.below(100) / 100.0, old.value.getClass())
        : suggestedOrFresh("random", old.value.getClass());
  }

  private @Nullable Object suggestedOrFresh(String source, Class<?> type) {
    List<String> texts = suggestions.bySource.getOrDefault(source, Collections.emptyList());
    Object suggested =
        texts.isEmpty() || dice.percent(30) ? null : Values.parse(dice.pick(texts), type);
    return suggested != null ? suggested : values.fresh(type);
  }
}
