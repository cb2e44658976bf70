package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.nio.charset.Charset;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Questions about the environment, system properties and the JVM's defaults. */
final class Surroundings {
  private Surroundings() {}

  static void note(Source source, Hook hook) {
    if (hook == Hook.LOCALE) {
      source.answer(Kind.LOCALE, "", Locale.getDefault().toLanguageTag());
    } else if (hook == Hook.TIME_ZONE) {
      source.answer(Kind.TIME_ZONE, "", TimeZone.getDefault().getID());
    } else {
      charset(source);
    }
  }

  static Charset charset(Source source) {
    return Charset.forName(
        String.valueOf(source.answer(Kind.CHARSET, "", Charset.defaultCharset().name())));
  }

  @SuppressWarnings("unchecked")
  static @Nullable Object environment(Source source, @Nullable Object live, Object[] values) {
    return values.length == 0
        ? new Environment((Map<String, String>) Objects.requireNonNull(live))
        : source.answer(Kind.ENV, (String) values[0], live);
  }

  /** The values are a name and perhaps a default, after the Properties if those were asked. */
  static @Nullable Object property(
      Source source, @Nullable Object live, String method, Object[] values) {
    int first = values[0] instanceof Properties ? 1 : 0;
    String name = (String) values[first];
    if ((first == 1 && values[0] != System.getProperties()) || name == null || name.isEmpty()) {
      return live;
    }
    String real = System.getProperty(name);
    String answer = (String) source.answer(Kind.PROPERTY, name, real);
    if (Objects.equals(answer, real)) {
      return live;
    }
    if (method.equals("getBoolean")) {
      return Boolean.parseBoolean(answer);
    }
    Object parsed = answer == null ? null : parse(method, answer);
    return parsed == null && values.length > first + 1 ? values[first + 1] : parsed;
  }

  private static @Nullable Object parse(String method, String text) {
    try {
      switch (method) {
        case "getInteger":
          return Integer.decode(text);
        case "getLong":
          return Long.decode(text);
        default:
          return text;
      }
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Only variables that are asked for by name are noted; the others may be anyone's secrets. */
  private static final class Environment extends AbstractMap<String, String> {
    private final Map<String, String> live;

    Environment(Map<String, String> live) {
      this.live = Collections.unmodifiableMap(live);
    }

    @Override
    public @Nullable String get(Object name) {
      String real = live.get(name);
      Source source = Hub.source();
      return source == null ? real : (String) source.answer(Kind.ENV, (String) name, real);
    }

    @Override
    public boolean containsKey(Object name) {
      return get(name) != null;
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
      return live.entrySet();
    }
  }
}
