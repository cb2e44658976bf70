package dev.holdfast.worker.effects;

import dev.holdfast.runtime.tape.Answer;
import dev.holdfast.runtime.tape.Answer.Kind;
import dev.holdfast.worker.host.Host;
import dev.holdfast.worker.protocol.BuildSettings;
import dev.holdfast.worker.trace.Sites;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Other answers than a call had, to find out whether its own make any difference. */
public final class Contraries {
  /** Both ends of a year, a day and a week, a leap day, the past and the future. */
  private static final String[] INSTANTS = {
    "2090-12-31T23:59:59.999Z",
    "2001-01-01T00:00:00Z",
    "2028-02-29T12:30:00Z",
    "2019-06-15T06:07:08Z",
    "2041-09-13T18:45:31.500Z"
  };

  private Contraries() {}

  /** The answers that a Tape would hold, in groups that are kept or left out together. */
  public static List<List<Answer>> groups(List<Answer> taken) {
    Map<String, List<Answer>> groups = new LinkedHashMap<>();
    for (Answer answer : taken) {
      boolean isNamed = answer.kind == Kind.ENV || answer.kind == Kind.PROPERTY;
      if (belongsOnTape(answer)) {
        groups
            .computeIfAbsent(answer.kind + (isNamed ? answer.key : ""), key -> new ArrayList<>())
            .add(answer);
      }
    }
    return new ArrayList<>(groups.values());
  }

  /**
   * Adds what a test may need though its run did not ask. The JDK reads its defaults unheard; an
   * accessor in a check may read the clock; and a class that keeps {@code System.in} must be
   * initialized under a Tape by whichever of its tests comes first.
   */
  public static List<Answer> withUnheard(List<Answer> taken, BitSet slots) {
    List<Answer> all = new ArrayList<>(taken);
    if (slots.stream()
        .anyMatch(slot -> Inventor.INPUT_HOLDERS.contains(Sites.slot(slot).method.owner))) {
      all.add(new Answer(Kind.INPUT, "", ""));
    }
    for (Answer unheard :
        Arrays.asList(
            new Answer(Kind.CLOCK, "", Inventor.INSTANT),
            new Answer(Kind.LOCALE, "", Locale.getDefault().toLanguageTag()),
            new Answer(Kind.TIME_ZONE, "", TimeZone.getDefault().getID()))) {
      if (taken.stream().noneMatch(answer -> answer.kind == unheard.kind)) {
        all.add(unheard);
      }
    }
    return all;
  }

  /** A locale and a time zone that differ from most in as many ways as any. */
  public static Script foreignDefaults() {
    return new Script(
        Arrays.asList(
            new Answer(Kind.LOCALE, "", "tr-TR"),
            new Answer(Kind.TIME_ZONE, "", "Pacific/Chatham")),
        Collections.emptyList());
  }

  /** Groups to play in place of this one. None if no trial could show that it is needless. */
  public static List<List<Answer>> of(List<Answer> group) {
    Answer first = group.get(0);
    switch (first.kind) {
      case CLOCK:
        List<List<Answer>> clocks = each(first, (Object[]) INSTANTS);
        clocks.add(
            series(
                group, i -> Instant.parse(INSTANTS[1]).plus(Duration.ofDays(400L * i)).toString()));
        return clocks;
      case NANO_TIME:
        return Arrays.asList(
            series(group, i -> -7L), series(group, i -> TimeUnit.DAYS.toNanos(i + 1L)));
      case UUID:
        return Arrays.asList(
            series(group, i -> new UUID(0, i).toString()),
            series(group, i -> new UUID(-1, -1L - i).toString()));
      case ENV:
      case PROPERTY:
        return each(first, null, "true", "7");
      case LOCALE:
        return each(first, "tr-TR", "en-US", "de-DE");
      case TIME_ZONE:
        return each(first, "Pacific/Chatham", "Pacific/Pago_Pago");
      case CHARSET:
        return each(first, "UTF-8", "ISO-8859-1", "US-ASCII");
      default:
        return Collections.emptyList();
    }
  }

  /** A test's JVM has its own separators, and no properties but those that its build sets. */
  private static boolean belongsOnTape(Answer answer) {
    BuildSettings build = Host.getBuildSettings();
    Map<String, @Nullable String> settings =
        answer.kind == Kind.ENV ? build.variables : build.properties;
    if ((answer.kind == Kind.ENV || answer.kind == Kind.PROPERTY)
        && settings.containsKey(answer.key)) {
      return answer.value == null || !answer.value.equals(settings.get(answer.key));
    }
    if (answer.kind == Kind.PROPERTY) {
      return answer.value != null && !answer.key.endsWith(".separator");
    }
    return answer.kind != Kind.FILE && answer.kind != Kind.FOLDER && answer.kind != Kind.PLACE;
  }

  private static List<List<Answer>> each(Answer like, @Nullable Object... values) {
    List<List<Answer>> groups = new ArrayList<>();
    for (Object value : values) {
      if (!Objects.equals(value, like.value)) {
        groups.add(Collections.singletonList(new Answer(like.kind, like.key, value)));
      }
    }
    return groups;
  }

  private static List<Answer> series(
      List<Answer> like, java.util.function.IntFunction<Object> value) {
    return IntStream.range(0, like.size())
        .mapToObj(i -> new Answer(like.get(0).kind, "", value.apply(i)))
        .collect(Collectors.toList());
  }
}
