package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns every way of reading the time into one question, and skips sleeps. */
final class Clocks {
  private Clocks() {}

  @SuppressWarnings("JavaUtilDate")
  static Object read(Source source, Object live, Object[] values) {
    Object given = values.length == 0 ? null : values[0];
    if (isClock(given) && !ticks(Objects.requireNonNull(given))) {
      return live;
    }
    if (live instanceof Long) {
      return ask(source, Instant.ofEpochMilli((Long) live)).toEpochMilli();
    }
    if (live instanceof Instant) {
      return ask(source, (Instant) live);
    }
    if (live instanceof Date) {
      Date date = (Date) live;
      date.setTime(ask(source, date.toInstant()).toEpochMilli());
      return date;
    }
    if (live instanceof Calendar) {
      Calendar calendar = (Calendar) live;
      calendar.setTimeInMillis(ask(source, calendar.toInstant()).toEpochMilli());
      return calendar;
    }
    if (given == null) {
      Surroundings.note(source, Hook.TIME_ZONE);
    }
    Clock clock =
        given instanceof Clock
            ? (Clock) given
            : Clock.system(given == null ? ZoneId.systemDefault() : (ZoneId) given);
    return like(live, ask(source, clock.instant()).atZone(clock.getZone()));
  }

  /** The values are those of {@code Thread.sleep} or {@code TimeUnit.sleep}. */
  static Object[] sleep(Source source, Object[] values) {
    int amount = values[0] instanceof TimeUnit ? 1 : 0;
    TimeUnit unit = amount == 1 ? (TimeUnit) values[0] : TimeUnit.MILLISECONDS;
    long nanos = 0;
    if (values[amount] instanceof Long) {
      nanos = unit.toNanos((Long) values[amount]);
    } else if (values[amount] instanceof Duration) {
      nanos = unit.toNanos(((Duration) values[amount]).toMillis());
    }
    if (nanos <= 0) {
      return values;
    }
    source.answer(Kind.SLEEP, "", nanos);
    if (!source.plays(Kind.SLEEP)) {
      return values;
    }
    Object[] none = values.clone();
    none[amount] = values[amount] instanceof Long ? (Object) 0L : Duration.ZERO;
    return none;
  }

  private static boolean isClock(@Nullable Object given) {
    return given != null
        && !(given instanceof ZoneId || given instanceof TimeZone || given instanceof Locale);
  }

  /** A clock of the program's own is rewritten itself, or needs no tape. */
  private static boolean ticks(Object clock) {
    String type = clock.getClass().getName();
    return type.startsWith("java.time.") && !type.endsWith("FixedClock");
  }

  private static Instant ask(Source source, Instant live) {
    String asked = live.toString();
    Object answer = source.answer(Kind.CLOCK, "", asked);
    return answer == null || answer == asked ? live : Instant.parse((String) answer);
  }

  private static Object like(Object live, ZonedDateTime now) {
    switch (live.getClass().getSimpleName()) {
      case "LocalDate":
        return now.toLocalDate();
      case "LocalDateTime":
        return now.toLocalDateTime();
      case "LocalTime":
        return now.toLocalTime();
      case "OffsetDateTime":
        return now.toOffsetDateTime();
      case "OffsetTime":
        return OffsetTime.from(now);
      case "Year":
        return Year.from(now);
      case "YearMonth":
        return YearMonth.from(now);
      case "MonthDay":
        return MonthDay.from(now);
      default:
        return now;
    }
  }
}
