package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hands each hook to the class that knows its calls, with the thread's source. */
final class Dispatcher implements Gate.Handler {
  @Override
  public void note(int hook) {
    Source source = Hub.source();
    if (source != null) {
      Surroundings.note(source, Hook.withId(hook));
    }
  }

  @Override
  public Charset charset() {
    Source source = Hub.source();
    return source == null ? Charset.defaultCharset() : Surroundings.charset(source);
  }

  @Override
  public @Nullable InputStream in(@Nullable InputStream live) {
    Source source = Hub.source();
    if (source != null) {
      source.takingInput();
    }
    return StandardInput.around(live);
  }

  @Override
  public Object[] before(Object[] values, String method, int id) {
    Hook hook = Hook.withId(id);
    Source source = Hub.source();
    if (hook == Hook.FILE || hook == Hook.FILE_CHANGE) {
      return FileCalls.before(source, method, values, hook == Hook.FILE_CHANGE);
    }
    if (source == null) {
      return values;
    }
    switch (hook) {
      case SHUFFLE:
        return Chance.shuffle(source, values);
      case RANDOM_ARGUMENT:
        return Chance.withHeardGenerator(source, values);
      case SLEEP:
        return Clocks.sleep(source, values);
      case URL:
        return UrlCalls.before(source, method, values);
      case HTTP_CLIENT:
        return HttpClientCalls.before(source, values);
      case DRIVER_MANAGER:
        return source.plays(Kind.DATABASE) ? PlayedDriver.connectTo(values) : values;
      default:
        return values;
    }
  }

  @Override
  public @Nullable Object after(@Nullable Object result, Object[] values, String method, int id) {
    Hook hook = Hook.withId(id);
    if (hook == Hook.SEED) {
      Chance.seeded(result == null ? values[0] : result);
      return result;
    }
    if (hook == Hook.FILE || hook == Hook.FILE_CHANGE) {
      return FileCalls.after(result, method, values);
    }
    Source source = Hub.source();
    if (source == null) {
      return result;
    }
    switch (hook) {
      case DEFAULT_CHARSET:
        return Surroundings.charset(source);
      case CLOCK:
        return Clocks.read(source, Objects.requireNonNull(result), values);
      case NANO_TIME:
        return source.answer(Kind.NANO_TIME, "", result);
      case RANDOM:
        return Chance.draw(source, result, method, values);
      case ENV:
        return Surroundings.environment(source, result, values);
      case PROPERTY:
        return Surroundings.property(source, result, method, values);
      case URL:
        return UrlCalls.after(source, result, method, values);
      case HTTP_CLIENT:
        return HttpClientCalls.after(source, Objects.requireNonNull(result), values);
      case DRIVER_MANAGER:
        return JdbcNotes.connected(source, Objects.requireNonNull(result));
      case JDBC:
        return JdbcNotes.after(source, result, method, values);
      default:
        return result;
    }
  }
}
