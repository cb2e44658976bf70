package dev.holdfast.walk.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.browser.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The server's replies to the page's scripts, recorded or played back. Pages, scripts and styles
 * always come from the server, so that a fix to them shows.
 */
public final class Replies {
  private static final String KIND = "replies";

  /** Headers that no longer fit the decoded body, or that hold credentials. */
  private static final Pattern UNKEPT =
      Pattern.compile("(?i)set-cookie|authorization|date|(content|transfer)-(length|encoding)");

  /** Parts the fields of a form, and is drawn afresh for each request. */
  private static final Pattern BOUNDARY = Pattern.compile("-+WebKitFormBoundary\\w{16}");

  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final int BODY_MILLIS = 5000;

  private enum Mode {
    LIVE,
    RECORD,
    PLAY
  }

  record Header(String name, String value) {}

  /**
   * @param sent a hash of the request's body
   * @param after a hash of the requests that changed something earlier in the walk
   */
  record Exchange(
      String request, int sent, int after, int status, List<Header> headers, String base64) {}

  record Stored(List<Exchange> exchanges) {}

  private final Mode mode;
  private final Map<String, List<Exchange>> byRequest = new LinkedHashMap<>();
  private int writes;
  private @Nullable String unrecordedRequest;

  private Replies(Mode mode) {
    this.mode = mode;
  }

  public static Replies live() {
    return new Replies(Mode.LIVE);
  }

  public static Replies recording() {
    return new Replies(Mode.RECORD);
  }

  public static Replies playing(Path file) {
    ReplayFile stored = ReplayFile.read(file);
    if (!stored.kind().equals(KIND)) {
      throw new BadInput(file + " holds no replies.", "Name a file written by --record-replies.");
    }
    Replies replies = new Replies(Mode.PLAY);
    stored.body(Stored.class).exchanges().forEach(replies::keep);
    return replies;
  }

  public void save(Path file) {
    ReplayFile.write(
        file, KIND, new Stored(byRequest.values().stream().flatMap(List::stream).toList()));
  }

  /** The last request for which no reply was recorded, as its method and path. */
  public Optional<String> getUnrecordedRequest() {
    return Optional.ofNullable(unrecordedRequest);
  }

  void beginWalk() {
    writes = 0;
  }

  /** Stands between a tab's scripts and the server. */
  void serve(DevTools.Session tab, Site site, Consumer<String> onUnrecorded) {
    if (mode == Mode.LIVE) {
      return;
    }
    tab.on(
        "Fetch.requestPaused",
        paused -> {
          JsonNode request = paused.path("request");
          String url = request.path("url").asText();
          String method = request.path("method").asText();
          String line =
              site.mask()
                  .apply(
                      method
                          + " "
                          + (site.isOnOrigin(url) ? url.substring(site.origin().length()) : url));
          int sent = BOUNDARY.matcher(request.path("postData").asText()).replaceAll("").hashCode();
          int after = writes;
          if (!method.equals("GET")) {
            writes = Objects.hash(writes, line, sent);
          }
          if (mode == Mode.RECORD) {
            record(tab, paused, site.mask(), new Exchange(line, sent, after, 0, List.of(), ""));
          } else if (!play(tab, paused.path("requestId").asText(), line, sent, after)) {
            unrecordedRequest = line;
            onUnrecorded.accept(line);
          }
        });
    String stage = mode == Mode.RECORD ? "Response" : "Request";
    tab.call(
        "Fetch.enable",
        "patterns",
        Stream.of("XHR", "Fetch")
            .map(type -> Json.object("resourceType", type, "requestStage", stage))
            .toList());
  }

  private void record(
      DevTools.Session tab, JsonNode paused, UnaryOperator<String> mask, Exchange asked) {
    String id = paused.path("requestId").asText();
    int status = paused.path("responseStatusCode").asInt();
    // The browser keeps no body for a redirect.
    Optional<byte[]> body = REDIRECTS.contains(status) ? Optional.of(new byte[0]) : bodyOf(tab, id);
    if (body.isPresent()) {
      List<Header> headers = new ArrayList<>();
      for (JsonNode header : paused.path("responseHeaders")) {
        String name = header.path("name").asText();
        String value = header.path("value").asText();
        if (!UNKEPT.matcher(name).matches()) {
          // An address can hold a token.
          headers.add(
              new Header(name, name.equalsIgnoreCase("location") ? mask.apply(value) : value));
        }
      }
      // One byte to a character, so that a body in any encoding survives.
      String bytes = new String(body.get(), ISO_8859_1);
      String base64 = Base64.getEncoder().encodeToString(mask.apply(bytes).getBytes(ISO_8859_1));
      keep(new Exchange(asked.request, asked.sent, asked.after, status, headers, base64));
    }
    tab.send("Fetch.continueRequest", "requestId", id);
  }

  private static Optional<byte[]> bodyOf(DevTools.Session tab, String id) {
    DevTools.Reply body = tab.send("Fetch.getResponseBody", "requestId", id);
    tab.waitUntil(body::hasCome, BODY_MILLIS);
    return body.succeeded() ? Optional.of(body.body()) : Optional.empty();
  }

  private void keep(Exchange exchange) {
    List<Exchange> alike = byRequest.computeIfAbsent(exchange.request, key -> new ArrayList<>());
    alike.removeIf(other -> other.sent == exchange.sent && other.after == exchange.after);
    alike.add(exchange);
  }

  private boolean play(DevTools.Session tab, String id, String line, int sent, int after) {
    Optional<Exchange> nearest =
        byRequest.getOrDefault(line, List.of()).stream()
            .filter(exchange -> exchange.sent == sent)
            .max(Comparator.comparing(exchange -> exchange.after == after));
    nearest.ifPresentOrElse(
        reply ->
            tab.send(
                "Fetch.fulfillRequest",
                "requestId",
                id,
                "responseCode",
                reply.status,
                "responseHeaders",
                reply.headers,
                "body",
                reply.base64),
        () -> tab.send("Fetch.failRequest", "requestId", id, "errorReason", "BlockedByClient"));
    return nearest.isPresent();
  }
}
