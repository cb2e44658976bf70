package dev.holdfast.runtime.state;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The rows for dates, times and zones. */
@SuppressWarnings("JavaUtilDate")
final class TimeRecipes {
  private TimeRecipes() {}

  static @Nullable Recipe of(Object live, Class<?> type) {
    switch (type.getName()) {
      case "java.time.Instant":
      case "java.time.LocalDate":
      case "java.time.LocalTime":
      case "java.time.LocalDateTime":
      case "java.time.OffsetTime":
      case "java.time.OffsetDateTime":
      case "java.time.MonthDay":
      case "java.time.Period":
        return parsed(live);
      case "java.time.Duration":
        Duration duration = (Duration) live;
        // Java 8 loses the sign when it parses PT-0.5S.
        return duration.isNegative() && duration.getNano() != 0
            ? Recipe.factory(
                type,
                "ofSeconds",
                long.class,
                duration.getSeconds(),
                long.class,
                (long) duration.getNano())
            : parsed(live);
      case "java.time.ZonedDateTime":
        return zoned((ZonedDateTime) live);
      case "java.time.Year":
        return Recipe.factory(type, "of", int.class, ((Year) live).getValue());
      case "java.time.YearMonth":
        YearMonth month = (YearMonth) live;
        return Recipe.factory(
            type, "of", int.class, month.getYear(), int.class, month.getMonthValue());
      case "java.time.ZoneOffset":
        return Recipe.factory(type, "of", String.class, live.toString());
      case "java.time.ZoneRegion":
        return Recipe.factory(ZoneId.class, "of", String.class, live.toString());
      case "java.time.Clock$FixedClock":
        Clock clock = (Clock) live;
        return Recipe.factory(
            Clock.class, "fixed", Instant.class, clock.instant(), ZoneId.class, clock.getZone());
      case "java.time.Clock$SystemClock":
        return Recipe.factory(Clock.class, "system", ZoneId.class, ((Clock) live).getZone());
      default:
        return legacy(live, type);
    }
  }

  /** The rows for the JDK's part of a program's subclass. A test can make the later calls too. */
  static @Nullable Recipe ofExtended(Object live, Class<?> type) {
    if (type == live.getClass()) {
      return null;
    }
    switch (type.getName()) {
      case "java.util.Date":
      case "java.sql.Date":
      case "java.sql.Time":
        return Recipe.construct(type, long.class, 0L)
            .then("setTime", long.class, JdkPart.read(live, "getTime"));
      case "java.util.TimeZone":
        Object id = Internals.find(live, "ID");
        return Recipe.construct(type).thenIf(id != null, "setID", String.class, id);
      case "java.util.TimerTask":
        return Recipe.construct(type);
      default:
        return null;
    }
  }

  private static @Nullable Recipe legacy(Object live, Class<?> type) {
    switch (type.getName()) {
      case "java.util.Date":
      case "java.sql.Date":
      case "java.sql.Time":
        return Recipe.construct(type, long.class, ((Date) live).getTime());
      case "java.sql.Timestamp":
        // By reflection, because a program need not have the java.sql module.
        int nanos = (Integer) Objects.requireNonNull(JdkPart.read(live, "getNanos"));
        return Recipe.construct(type, long.class, ((Date) live).getTime())
            .thenIf(nanos % 1_000_000 != 0, "setNanos", int.class, nanos);
      case "java.util.GregorianCalendar":
        return calendar((Calendar) live);
      case "sun.util.calendar.ZoneInfo":
        String id = ((TimeZone) live).getID();
        return TimeZone.getTimeZone(id).equals(live)
            ? Recipe.factory(TimeZone.class, "getTimeZone", String.class, id)
            : null;
      case "java.util.SimpleTimeZone":
        TimeZone zone = (TimeZone) live;
        return zone.useDaylightTime()
            ? null
            : Recipe.construct(type, int.class, zone.getRawOffset(), String.class, zone.getID());
      default:
        return null;
    }
  }

  private static Recipe parsed(Object live) {
    return Recipe.factory(live.getClass(), "parse", CharSequence.class, live.toString());
  }

  private static Recipe zoned(ZonedDateTime live) {
    // Java 8 ignores the offset when it parses the hour that repeats in autumn.
    return live.withEarlierOffsetAtOverlap().equals(live)
        ? parsed(live)
        : Recipe.factory(
            ZonedDateTime.class,
            "ofInstant",
            Instant.class,
            live.toInstant(),
            ZoneId.class,
            live.getZone());
  }

  private static @Nullable Recipe calendar(Calendar live) {
    Object zone = Internals.get(live, "zone");
    if (!Types.isJdk(zone.getClass())) {
      return null;
    }
    // Asking for the time settles the fields that were set, so ask a copy.
    long time = ((Calendar) live.clone()).getTimeInMillis();
    int firstDay = live.getFirstDayOfWeek();
    int firstWeek = live.getMinimalDaysInFirstWeek();
    return Recipe.construct(GregorianCalendar.class, TimeZone.class, zone, Locale.class, Locale.US)
        .thenIf(firstDay != Calendar.SUNDAY, "setFirstDayOfWeek", int.class, firstDay)
        .thenIf(firstWeek != 1, "setMinimalDaysInFirstWeek", int.class, firstWeek)
        .thenIf(!live.isLenient(), "setLenient", boolean.class, false)
        .then("setTimeInMillis", long.class, time);
  }
}
