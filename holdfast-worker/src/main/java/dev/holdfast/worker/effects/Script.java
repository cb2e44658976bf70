package dev.holdfast.worker.effects;

import dev.holdfast.runtime.state.Call;
import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the outside world told a real call, and what it had last said before that. */
public final class Script {
  /** For a call that was never real: every answer is made up. */
  public static final Script NONE = new Script(Collections.emptyList(), Collections.emptyList());

  /** The latest answer to each question, which serves the steps that arrange the call. */
  final List<Answer> earlier;

  final List<Answer> own;

  public Script(List<Answer> earlier, List<Answer> own) {
    this.earlier = earlier;
    this.own = own;
  }

  /** From the answers of a Capture. */
  public static Script of(List<Call> stored) {
    return new Script(
        Collections.emptyList(), stored.stream().map(Answer::of).collect(Collectors.toList()));
  }

  /** With the program's own {@code -D} options, which its libraries may read unrecorded. */
  public Script withProperties(List<String> jvmOptions) {
    List<Answer> standing = new ArrayList<>();
    for (String option : jvmOptions) {
      if (option.startsWith("-D") && !option.matches("(?s)-D(javax?|jdk|sun|user|file)\\..*")) {
        String[] parts = option.substring(2).split("=", 2);
        standing.add(new Answer(Kind.PROPERTY, parts[0], parts.length == 2 ? parts[1] : ""));
      }
    }
    standing.addAll(earlier);
    return new Script(standing, own);
  }

  /** With each key and value passed through a treatment, which is also given the value's name. */
  public Script treated(
      BiFunction<@Nullable String, @Nullable Object, @Nullable Object> treatment) {
    return map(answer -> treat(answer, treatment));
  }

  Script map(UnaryOperator<Answer> change) {
    return new Script(
        earlier.stream().map(change).collect(Collectors.toList()),
        own.stream().map(change).collect(Collectors.toList()));
  }

  /** The time that the call read, unless it read none or several. */
  public @Nullable Instant onlyTime() {
    List<Answer> times =
        own.stream().filter(answer -> answer.kind == Kind.CLOCK).collect(Collectors.toList());
    return times.size() == 1
        ? Instant.parse(String.valueOf(times.get(0).toCall().arguments.get(0)))
        : null;
  }

  /** Whether the call read anything but the default locale, time zone and charset. */
  public boolean hasExternalInput() {
    return own.stream()
        .anyMatch(
            answer ->
                !EnumSet.of(Kind.LOCALE, Kind.TIME_ZONE, Kind.CHARSET, Kind.SLEEP)
                    .contains(answer.kind));
  }

  /** Later ones win. */
  List<Answer> standingAnswers() {
    return Stream.concat(earlier.stream(), own.stream())
        .filter(answer -> !answer.kind.isSequence)
        .collect(Collectors.toList());
  }

  private static Answer treat(
      Answer answer, BiFunction<@Nullable String, @Nullable Object, @Nullable Object> treatment) {
    boolean isNamed = answer.kind == Kind.ENV || answer.kind == Kind.PROPERTY;
    if (!isNamed
        && !EnumSet.of(Kind.INPUT, Kind.FILE, Kind.HTTP, Kind.QUERY, Kind.UPDATE)
            .contains(answer.kind)) {
      return answer;
    }
    Call call = answer.toCall();
    Object previous = isNamed ? answer.key : null;
    for (int i = 0; i < call.arguments.size(); i++) {
      Object part = call.arguments.get(i);
      call.arguments.set(
          i, treatment.apply(previous instanceof String ? (String) previous : null, part));
      // Columns and headers take turns with their values.
      previous = previous == null ? part : null;
    }
    String key = isNamed ? answer.key : String.valueOf(treatment.apply(null, answer.key));
    return Answer.of(new Call(call.owner, key, call.parameterTypes, call.arguments));
  }
}
