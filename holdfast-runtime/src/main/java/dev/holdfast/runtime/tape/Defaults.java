package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.util.Locale;
import java.util.TimeZone;

/** Sets the JVM's real locale and time zone, which the JDK uses in too many places to rewrite. */
public final class Defaults implements AutoCloseable {
  private final Locale locale = Locale.getDefault();
  private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
  private final Locale displayLocale = Locale.getDefault(Locale.Category.DISPLAY);
  private final TimeZone timeZone = TimeZone.getDefault();

  /** Does nothing for an answer of another kind. */
  public void apply(Answer answer) {
    if (answer.kind == Kind.LOCALE) {
      Locale.setDefault(Locale.forLanguageTag(String.valueOf(answer.value)));
    } else if (answer.kind == Kind.TIME_ZONE) {
      TimeZone.setDefault(TimeZone.getTimeZone(String.valueOf(answer.value)));
    }
  }

  /** Puts back the defaults from when this was made. */
  @Override
  public void close() {
    Locale.setDefault(locale);
    Locale.setDefault(Locale.Category.FORMAT, formatLocale);
    Locale.setDefault(Locale.Category.DISPLAY, displayLocale);
    TimeZone.setDefault(timeZone);
  }
}
