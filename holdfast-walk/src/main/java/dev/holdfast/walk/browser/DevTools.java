package dev.holdfast.walk.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A connection that speaks the DevTools protocol. Events are handled on the caller's thread, while
 * it waits, so nothing built on this needs a lock.
 */
public final class DevTools {
  private static final long REPLY_MILLIS = 30_000;
  private static final String CLOSED = "{\"method\":\"closed\"}";

  private final BlockingQueue<String> inbox = new LinkedBlockingQueue<>();
  private final Map<Integer, Reply> awaited = new HashMap<>();
  private final Map<String, Map<String, List<Consumer<JsonNode>>>> handlers = new HashMap<>();
  private final Set<String> detached = new HashSet<>();
  private final WebSocket socket;
  private int lastId;

  /** The answer to a command, once it has come. */
  public static final class Reply {
    private JsonNode message = MissingNode.getInstance();

    public boolean hasCome() {
      return !message.isMissingNode();
    }

    public boolean succeeded() {
      return message.has("result");
    }

    public JsonNode result() {
      return message.path("result");
    }

    /** What a {@code getResponseBody} gave, which comes as text or in Base64. */
    public byte[] body() {
      String text = result().path("body").asText();
      return result().path("base64Encoded").asBoolean()
          ? Base64.getDecoder().decode(text)
          : text.getBytes(UTF_8);
    }
  }

  /** The commands and events of one tab, or of the browser as a whole. */
  public final class Session {
    private final String id;

    private Session(String id) {
      this.id = id;
    }

    /** Sends a command, with names and values in turn, and does not wait. */
    public Reply send(String method, @Nullable Object... parameters) {
      Reply reply = new Reply();
      awaited.put(++lastId, reply);
      Map<String, Object> message =
          Json.object("id", lastId, "method", method, "params", Json.object(parameters));
      if (!id.isEmpty()) {
        message.put("sessionId", id);
      }
      if (socket
          .sendText(Json.write(message), true)
          .handle((sent, failure) -> failure != null)
          .join()) {
        throw new BrowserClosed();
      }
      return reply;
    }

    /** Sends a command that has no reason to fail, and waits for its result. */
    public JsonNode call(String method, @Nullable Object... parameters) {
      Reply reply = send(method, parameters);
      waitUntil(reply::hasCome, REPLY_MILLIS);
      if (!reply.succeeded()) {
        throw new IllegalStateException("The browser failed at " + method + ": " + reply.message);
      }
      return reply.result();
    }

    public void on(String event, Consumer<JsonNode> handler) {
      handlers
          .computeIfAbsent(id, key -> new HashMap<>())
          .computeIfAbsent(event, key -> new ArrayList<>())
          .add(handler);
    }

    /** Whether the target has gone. Commands that it had yet to answer are never answered. */
    public boolean isDetached() {
      return detached.contains(id);
    }

    public void dropHandlers() {
      handlers.remove(id);
    }

    /** Handles what comes in until the condition holds. False if the time ran out first. */
    public boolean waitUntil(BooleanSupplier condition, long millis) {
      long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
      while (!condition.getAsBoolean()) {
        if (!handleNext(end - System.nanoTime())) {
          return condition.getAsBoolean();
        }
      }
      return true;
    }
  }

  DevTools(HttpClient client, URI address) {
    socket = client.newWebSocketBuilder().buildAsync(address, new Receiver()).join();
  }

  public Session browser() {
    return new Session("");
  }

  public Session session(String id) {
    return new Session(id);
  }

  public Session attach(String targetId) {
    JsonNode attached =
        browser().call("Target.attachToTarget", "targetId", targetId, "flatten", true);
    return new Session(attached.path("sessionId").asText());
  }

  private boolean handleNext(long nanos) {
    String text;
    try {
      text = nanos < 0 ? null : inbox.poll(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
    if (text == null) {
      return false;
    }
    if (text.equals(CLOSED)) {
      inbox.add(CLOSED);
      throw new BrowserClosed();
    }
    JsonNode message = Json.read(text, JsonNode.class);
    Reply reply = awaited.remove(message.path("id").asInt());
    if (reply != null) {
      reply.message = message;
    }
    if (message.path("method").asText().equals("Target.detachedFromTarget")) {
      String gone = message.path("params").path("sessionId").asText();
      detached.add(gone);
      handlers.remove(gone);
    }
    handlers
        .getOrDefault(message.path("sessionId").asText(), Map.of())
        .getOrDefault(message.path("method").asText(), List.of())
        .forEach(handler -> handler.accept(message.path("params")));
    return true;
  }

  private final class Receiver implements WebSocket.Listener {
    private final StringBuilder parts = new StringBuilder();

    @Override
    public void onOpen(WebSocket opened) {
      opened.request(Long.MAX_VALUE);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      parts.append(part);
      if (last) {
        inbox.add(parts.toString());
        parts.setLength(0);
      }
      return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
      inbox.add(CLOSED);
      return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
      inbox.add(CLOSED);
    }
  }
}
