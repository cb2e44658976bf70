package dev.holdfast.runtime.tape;

import dev.holdfast.runtime.tape.Answer.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Notes or plays what is fetched through {@code java.net.http}, which Java 8 cannot name. */
public final class HttpClientCalls {
  private static final String CLIENT = "java.net.http.HttpClient";
  private static final String REQUEST = "java.net.http.HttpRequest";
  private static final String RESPONSE = "java.net.http.HttpResponse";
  private static final String HEADERS = "java.net.http.HttpHeaders";
  private static final String FLOW = "java.util.concurrent.Flow$";

  private HttpClientCalls() {}

  /** The values are the client, the request and the body handler. */
  static Object[] before(Source source, Object[] values) {
    if (values[0] == null
        || values[1] == null
        || !values[0].getClass().getName().startsWith("jdk.")) {
      return values;
    }
    if (source.plays(Kind.HTTP)) {
      Object[] played = values.clone();
      played[0] = PlayedClient.create(Proxies.type(CLIENT));
      return played;
    }
    Exchange exchange = new Exchange();
    source.answer(Kind.HTTP, key(values[1]), exchange);
    source.connections().put(values[1], exchange);
    return values;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The program gets the future.
  static Object after(Source source, Object result, Object[] values) {
    Exchange exchange = (Exchange) source.connections().remove(values[1]);
    if (exchange == null) {
      return result;
    }
    if (result instanceof CompletableFuture) {
      return ((CompletableFuture<?>) result).thenApply(response -> note(exchange, response));
    }
    return note(exchange, result);
  }

  static Object respond(Object request, Object bodyHandler) throws IOException {
    Exchange exchange = Exchange.played(key(request), requestBody(request));
    BiPredicate<String, String> all = (name, value) -> true;
    Map<String, @Nullable Object> answers = new HashMap<>();
    answers.put("statusCode", exchange.status());
    answers.put("headers", Proxies.call(HEADERS, "of", null, exchange.headers(), all));
    answers.put("version", Proxies.type(CLIENT + "$Version").getEnumConstants()[0]);
    answers.put("request", request);
    answers.put("uri", Proxies.call(REQUEST, "uri", request));
    Proxies.Handler response =
        (method, none) -> answers.getOrDefault(method.getName(), Optional.empty());
    Object info = Proxies.of(Proxies.type(RESPONSE + "$ResponseInfo"), response);
    Object subscriber = Proxies.call(RESPONSE + "$BodyHandler", "apply", bodyHandler, info);
    answers.put("body", deliver(exchange.body(), subscriber));
    return Proxies.of(Proxies.type(RESPONSE), response);
  }

  private static Object note(Exchange exchange, Object response) {
    exchange.setStatus((Integer) Proxies.call(RESPONSE, "statusCode", response));
    Object headers = Proxies.call(RESPONSE, "headers", response);
    for (String name : new String[] {"Content-Type", "Location"}) {
      Optional<?> value = (Optional<?>) Proxies.call(HEADERS, "firstValue", headers, name);
      exchange.setHeader(name, (String) value.orElse(null));
    }
    byte[] body = Content.bytes(Proxies.call(RESPONSE, "body", response));
    exchange.append(body, 0, body.length);
    return response;
  }

  private static String key(Object request) {
    return Proxies.call(REQUEST, "method", request) + " " + Proxies.call(REQUEST, "uri", request);
  }

  private static @Nullable Object deliver(byte[] body, Object subscriber) {
    String type = RESPONSE + "$BodySubscriber";
    Object subscription = Proxies.of(Proxies.type(FLOW + "Subscription"), (method, any) -> null);
    Object result = Proxies.call(type, "getBody", subscriber);
    Proxies.call(type, "onSubscribe", subscriber, subscription);
    Proxies.call(type, "onNext", subscriber, Collections.singletonList(ByteBuffer.wrap(body)));
    Proxies.call(type, "onComplete", subscriber);
    return ((java.util.concurrent.CompletionStage<?>) result).toCompletableFuture().join();
  }

  private static byte[] requestBody(Object request) {
    return ((Optional<?>) Proxies.call(REQUEST, "bodyPublisher", request))
        .map(HttpClientCalls::readBody)
        .orElse(new byte[0]);
  }

  /** The bytes of a {@code BodyPublisher} that publishes on the subscriber's thread. */
  public static byte[] readBody(Object publisher) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    Proxies.Handler collector =
        (method, arguments) -> {
          if (method.getName().equals("onSubscribe")) {
            Proxies.call(FLOW + "Subscription", "request", arguments[0], Long.MAX_VALUE);
          } else if (method.getName().equals("onNext")) {
            java.nio.channels.Channels.newChannel(body).write((ByteBuffer) arguments[0]);
          }
          return null;
        };
    Object subscriber = Proxies.of(Proxies.type(FLOW + "Subscriber"), collector);
    Proxies.call(FLOW + "Publisher", "subscribe", publisher, subscriber);
    return body.toByteArray();
  }
}
