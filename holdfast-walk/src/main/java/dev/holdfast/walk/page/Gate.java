package dev.holdfast.walk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.browser.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the walked tab on its site, closes every other window, and blocks writes that have no
 * consent. It intercepts for the whole browser, and so for frames, workers and pop-ups too.
 */
final class Gate {
  private final DevTools.Session browser;
  private final Site site;
  private final Set<String> popups = new HashSet<>();
  private final WriteFilter writes;
  private @Nullable Tab guardedTab;
  private String tabId = "";
  private String contextId = "";
  private boolean settingUp;
  private String refused = "";

  Gate(DevTools.Session browser, Site site, WriteFilter writes) {
    this.writes = writes;
    this.browser = browser;
    this.site = site;
    browser.on("Target.targetCreated", event -> created(event.path("targetInfo")));
    browser.on("Fetch.requestPaused", this::requested);
    browser.call("Target.setDiscoverTargets", "discover", true);
    browser.call("Fetch.enable", "patterns", List.of(Json.object("urlPattern", "*")));
  }

  /** During set-up the whole origin is open, since the login page is often out of scope. */
  void guard(Tab tab, boolean isSettingUp) {
    guardedTab = tab;
    tabId = tab.id;
    contextId = tab.contextId;
    settingUp = isSettingUp;
  }

  /** The last address that the tab was kept from; empty if none. */
  String refused() {
    return refused;
  }

  private void created(JsonNode target) {
    String id = target.path("targetId").asText();
    // A link that is clicked with Control or Shift opens a window that has no opener.
    boolean isBesideTab = target.path("browserContextId").asText().equals(contextId);
    if (target.path("type").asText().equals("page")
        && (isBesideTab || target.has("openerId"))
        && !id.equals(tabId)) {
      popups.add(id);
      browser.send("Target.closeTarget", "targetId", id);
    }
  }

  private void requested(JsonNode paused) {
    String id = paused.path("requestId").asText();
    String frame = paused.path("frameId").asText();
    String url = paused.path("request").path("url").asText();
    boolean isDocument = paused.path("resourceType").asText().equals("Document");
    boolean leaves =
        frame.equals(tabId) && !(settingUp ? site.isOnOrigin(url) : site.isInScope(url));
    if (isDocument && (leaves || popups.contains(frame))) {
      refused = url;
      // An aborted navigation leaves the present page as it is.
      browser.send("Fetch.failRequest", "requestId", id, "errorReason", "Aborted");
    } else if (guardedTab == null || !writes.admitRequest(paused, guardedTab)) {
      String reason = isDocument ? "Aborted" : "BlockedByClient";
      browser.send("Fetch.failRequest", "requestId", id, "errorReason", reason);
    } else {
      browser.send("Fetch.continueRequest", "requestId", id);
    }
  }
}
