package dev.holdfast.walk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.model.Fault;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows what a tab loads, to know when it is done and what the server failed at. */
final class Traffic {
  private static final Set<String> AWAITED = Set.of("Script", "Stylesheet");
  private static final Pattern HOST =
      Pattern.compile("(?:http|ws)s?://(?:[^/@]*@)?(\\[.+?]|[^/:]+)");

  /** How long a navigation that was asked for may take to begin; a download never does. */
  private static final int START_MILLIS = 300;

  private static final int RESOURCE_MILLIS = 3000;

  private final DevTools.Session tab;
  private final Site site;
  private final Faults faults;
  private final Set<String> blockedHosts;
  private final Set<String> framesAsked = new HashSet<>();
  private final Set<String> framesLoading = new HashSet<>();
  private final Set<String> resources = new HashSet<>();
  private final Map<String, String> methods = new HashMap<>();
  private final Set<String> failedPaths = new HashSet<>();
  private Set<String> earlierRequests = Set.of();
  private boolean reachedServer;

  Traffic(DevTools.Session tab, Site site, Faults faults, Set<String> blockedHosts) {
    this.tab = tab;
    this.site = site;
    this.faults = faults;
    this.blockedHosts = blockedHosts;
    tab.on("Page.frameRequestedNavigation", this::asked);
    tab.on("Page.frameStartedLoading", event -> framesLoading.add(settled(event)));
    tab.on("Page.frameStoppedLoading", this::settled);
    tab.on("Page.frameDetached", this::settled);
    followRequests(tab);
  }

  /** Follows the requests of the tab, or of one of its workers. */
  void followRequests(DevTools.Session session) {
    session.on("Network.requestWillBeSent", this::requested);
    session.on(
        "Network.webSocketCreated", event -> noteIfBlocked(event.path("url").asText(), true));
    session.on("Network.webSocketFrameSent", event -> reachedServer = true);
    session.on("Network.responseReceived", this::answered);
    session.on("Network.loadingFinished", this::ended);
    session.on("Network.loadingFailed", this::ended);
  }

  /** Called when the starting page has replaced the last walk's document. */
  void beginWalk() {
    earlierRequests = Set.copyOf(methods.keySet());
  }

  /** Whether the last walk's document made the request, as it does while it is unloaded. */
  boolean isFromEarlierWalk(String requestId) {
    return earlierRequests.contains(requestId);
  }

  /** Whether the server has answered a request for this page or script with an error status. */
  boolean hasFailedToLoad(String path) {
    return failedPaths.contains(path);
  }

  boolean isNavigating() {
    return !framesLoading.isEmpty();
  }

  boolean isQuiet() {
    return framesAsked.isEmpty() && framesLoading.isEmpty() && resources.isEmpty();
  }

  /** Waits for navigations that were asked for to begin. */
  void awaitStart() {
    tab.waitUntil(framesAsked::isEmpty, START_MILLIS);
    framesAsked.clear();
  }

  /** Waits a while for scripts and styles, then forgets them and any frame that never loads. */
  void awaitResources() {
    tab.waitUntil(resources::isEmpty, RESOURCE_MILLIS);
    resources.clear();
  }

  void forgetLoading() {
    framesLoading.clear();
  }

  /** Whether the page has asked the server for a page or for data since the last call. */
  boolean takeReachedServer() {
    boolean reached = reachedServer;
    reachedServer = false;
    return reached;
  }

  private void asked(JsonNode event) {
    if (event.path("disposition").asText().equals("currentTab")) {
      framesAsked.add(event.path("frameId").asText());
    }
  }

  private String settled(JsonNode event) {
    String frame = event.path("frameId").asText();
    framesAsked.remove(frame);
    framesLoading.remove(frame);
    return frame;
  }

  private void requested(JsonNode event) {
    String id = event.path("requestId").asText();
    String type = event.path("type").asText();
    boolean isData = type.equals("XHR") || type.equals("Fetch");
    methods.put(id, event.path("request").path("method").asText());
    reachedServer |= isData || type.equals("Document") || type.equals("Ping");
    // A worker's script, which has no loader, ends in the worker's own session.
    if (AWAITED.contains(type) && !event.path("loaderId").asText().isEmpty()) {
      resources.add(id);
    }
    if (!type.equals("Document")) {
      boolean isBlocked = noteIfBlocked(event.path("request").path("url").asText(), isData);
      if (isBlocked && type.equals("Script")) {
        faults.onScriptBlocked();
      }
    }
  }

  private boolean noteIfBlocked(String url, boolean scriptSeesFailure) {
    Matcher host = HOST.matcher(url);
    if (host.lookingAt() && !site.hosts().allows(host.group(1))) {
      blockedHosts.add(host.group(1));
      if (scriptSeesFailure) {
        faults.excuseStep();
      }
      return true;
    }
    return false;
  }

  private void answered(JsonNode event) {
    int status = event.path("response").path("status").asInt();
    String path = site.shorten(event.path("response").path("url").asText());
    if (status >= 400 && event.path("type").asText().matches("Document|Script")) {
      failedPaths.add(path);
    }
    if (status >= 500) {
      String method = methods.getOrDefault(event.path("requestId").asText(), "GET");
      faults.add(Fault.Type.SERVER, method + " " + path + " answered " + status);
    }
  }

  private void ended(JsonNode event) {
    resources.remove(event.path("requestId").asText());
    methods.remove(event.path("requestId").asText());
  }
}
