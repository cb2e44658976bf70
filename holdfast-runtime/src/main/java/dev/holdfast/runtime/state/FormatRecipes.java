package dev.holdfast.runtime.state;

import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The rows for number and date formats. */
final class FormatRecipes {
  private FormatRecipes() {}

  static @Nullable Recipe of(Object live, Class<?> type) {
    switch (type.getName()) {
      case "java.text.SimpleDateFormat":
        Object calendar = Internals.get(live, "calendar");
        return Recipe.construct(
                type,
                String.class,
                ((SimpleDateFormat) live).toPattern(),
                Locale.class,
                Internals.get(live, "locale"))
            .then("setTimeZone", TimeZone.class, Internals.get(calendar, "zone"))
            .thenIf(!Internals.flag(calendar, "lenient"), "setLenient", boolean.class, false);
      case "java.text.DecimalFormat":
        return decimal((DecimalFormat) live);
      case "java.text.DecimalFormatSymbols":
        return symbols((DecimalFormatSymbols) live);
      case "java.text.ParsePosition":
        ParsePosition position = (ParsePosition) live;
        return Recipe.construct(type, int.class, position.getIndex())
            .thenIf(
                position.getErrorIndex() >= 0,
                "setErrorIndex",
                int.class,
                position.getErrorIndex());
      case "java.time.format.DateTimeFormatter":
        return dateTime((DateTimeFormatter) live);
      default:
        return null;
    }
  }

  private static @Nullable Recipe decimal(DecimalFormat live) {
    Object symbols = Internals.get(live, "symbols");
    if (!Types.isJdk(symbols.getClass())) {
      return null;
    }
    RoundingMode rounding = live.getRoundingMode();
    return Recipe.construct(
            DecimalFormat.class,
            String.class,
            live.toPattern(),
            DecimalFormatSymbols.class,
            symbols)
        .thenIf(rounding != RoundingMode.HALF_EVEN, "setRoundingMode", RoundingMode.class, rounding)
        .thenIf(live.isParseBigDecimal(), "setParseBigDecimal", boolean.class, true)
        .thenIf(live.isParseIntegerOnly(), "setParseIntegerOnly", boolean.class, true);
  }

  private static Recipe symbols(DecimalFormatSymbols live) {
    Locale locale = (Locale) Internals.get(live, "locale");
    DecimalFormatSymbols usual = new DecimalFormatSymbols(locale);
    char point = live.getDecimalSeparator();
    char grouping = live.getGroupingSeparator();
    String currency = live.getCurrencySymbol();
    return Recipe.construct(DecimalFormatSymbols.class, Locale.class, locale)
        .thenIf(point != usual.getDecimalSeparator(), "setDecimalSeparator", char.class, point)
        .thenIf(
            grouping != usual.getGroupingSeparator(), "setGroupingSeparator", char.class, grouping)
        .thenIf(
            !usual.getCurrencySymbol().equals(currency),
            "setCurrencySymbol",
            String.class,
            currency);
  }

  private static @Nullable Recipe dateTime(DateTimeFormatter live) {
    boolean plain =
        live.getZone() == null
            && live.getChronology() == null
            && live.getResolverStyle() == ResolverStyle.SMART
            && hasOnlyJdkFields(Internals.get(live, "printerParser"));
    String pattern = plain ? Patterns.behind(live.toString()) : null;
    return pattern == null
        ? null
        : Recipe.factory(
            DateTimeFormatter.class,
            "ofPattern",
            String.class,
            pattern,
            Locale.class,
            live.getLocale());
  }

  /** Describing a formatter calls toString on the temporal fields that it prints. */
  private static boolean hasOnlyJdkFields(Object printer) {
    if (Internals.has(printer, "printerParsers")) {
      for (Object part : (Object[]) Internals.get(printer, "printerParsers")) {
        if (!hasOnlyJdkFields(part)) {
          return false;
        }
      }
      return true;
    }
    return Internals.has(printer, "field")
        ? Types.isJdk(Internals.get(printer, "field").getClass())
        : !Internals.has(printer, "printerParser");
  }

  /** A DateTimeFormatter forgets its pattern, so its description is translated back. */
  private static final class Patterns {
    private static final String[] RUNS =
        ("yyyy yy y uuuu uu u MMMM MMM MM M dd d D EEEE EEE a HH H hh h kk k mm m ss s SSSSSSSSS"
                + " SSSSSS SSS SS S VV zzzz z XXX XX X xxx xx Z G Q [ ]")
            .split(" ");
    private static final String[] DESCRIPTIONS = new String[RUNS.length];

    static {
      for (int i = 0; i < RUNS.length; i++) {
        boolean isBracket = !Character.isLetter(RUNS[i].charAt(0));
        DESCRIPTIONS[i] = isBracket ? RUNS[i] : DateTimeFormatter.ofPattern(RUNS[i]).toString();
      }
    }

    static @Nullable String behind(String description) {
      StringBuilder pattern = new StringBuilder();
      int at = 0;
      while (at < description.length()) {
        int end = description.charAt(at) == '\'' ? description.indexOf('\'', at + 1) : -1;
        if (end > at) {
          boolean bare = end == at + 2 && "-/:., _".indexOf(description.charAt(at + 1)) >= 0;
          pattern.append(description, bare ? at + 1 : at, bare ? end : end + 1);
          at = end + 1;
          continue;
        }
        int run = 0;
        while (run < RUNS.length && !description.startsWith(DESCRIPTIONS[run], at)) {
          run++;
        }
        if (run == RUNS.length) {
          return null;
        }
        pattern.append(RUNS[run]);
        at += DESCRIPTIONS[run].length();
      }
      String found = pattern.toString();
      return DateTimeFormatter.ofPattern(found).toString().equals(description) ? found : null;
    }
  }
}
