package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/** Notes or plays what is fetched through {@code URL} and {@code HttpURLConnection}. */
final class UrlCalls {
  private static final Object UNASKED = new Object();

  private UrlCalls() {}

  static Object[] before(Source source, String method, Object[] values) {
    if (isHttp(values[0]) && source.plays(Kind.HTTP)) {
      Object[] played = values.clone();
      played[0] = PlayedConnection.url((URL) values[0]);
      return played;
    }
    // Noted before the call, since a call that throws has no afterwards.
    if (isHttp(values[0]) && method.equals("openStream")) {
      begin(source, values[0], "GET " + values[0]);
    } else if (source.connections().get(values[0]) == UNASKED) {
      HttpURLConnection connection = (HttpURLConnection) values[0];
      begin(source, connection, connection.getRequestMethod() + ' ' + connection.getURL());
    }
    return values;
  }

  static @Nullable Object after(
      Source source, @Nullable Object result, String method, Object[] values) {
    if (method.equals("openConnection")) {
      if (result instanceof HttpURLConnection && !source.plays(Kind.HTTP)) {
        source.connections().put(result, UNASKED);
      }
      return result;
    }
    Exchange exchange = (Exchange) source.connections().get(values[0]);
    if (exchange == null) {
      return result;
    }
    if (values[0] instanceof HttpURLConnection) {
      noteHead(exchange, (HttpURLConnection) values[0], method, values, result);
    } else {
      exchange.setStatus(HttpURLConnection.HTTP_OK);
    }
    return result instanceof InputStream ? exchange.noting((InputStream) result) : result;
  }

  private static void begin(Source source, Object handle, String request) {
    Exchange exchange = new Exchange();
    source.answer(Kind.HTTP, request, exchange);
    source.connections().put(handle, exchange);
  }

  private static void noteHead(
      Exchange exchange,
      HttpURLConnection connection,
      String method,
      Object[] values,
      @Nullable Object result) {
    if (result == null) {
      return;
    }
    try {
      exchange.setStatus(connection.getResponseCode());
    } catch (IOException e) {
      exchange.setStatus(Exchange.UNREACHABLE);
    }
    String header = null;
    if (method.startsWith("getContent")) {
      header = "Content-" + method.substring("getContent".length()).replace("Long", "");
    } else if (values.length > 1 && values[1] instanceof String) {
      header = (String) values[1];
    }
    if (header != null) {
      exchange.setHeader(header, connection.getHeaderField(header));
    }
  }

  private static boolean isHttp(Object url) {
    return url instanceof URL && ((URL) url).getProtocol().startsWith("http");
  }
}
