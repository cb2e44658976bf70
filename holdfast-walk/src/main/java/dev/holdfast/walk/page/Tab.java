package dev.holdfast.walk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.core.BadInput;
import dev.holdfast.walk.WalkSettings;
import dev.holdfast.walk.browser.Chromium;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.browser.Input;
import dev.holdfast.walk.browser.Json;
import dev.holdfast.walk.model.Fault;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One page in a browser context of its own, with the in-page driver in every document. */
final class Tab {
  /** A page may be deaf this long while it starts up. */
  static final int LOADING_MILLIS = 15_000;

  private static final String DRIVER = PageScript.bundle("driver.js");
  private static final int TOOLBAR_HEIGHT = 90;
  private static final int PING_AFTER_MILLIS = 100;
  private static final int SERVER_MILLIS = 20_000;

  final DevTools.Session session;
  final String id;
  final String contextId;
  final Traffic traffic;
  final Dialogs dialogs;

  private final DevTools.Session browser;
  private int hangMillis = LOADING_MILLIS;
  private boolean crashed;

  Tab(Chromium chromium, Site site, Faults faults, Set<String> blockedHosts) {
    browser = chromium.devTools().browser();
    contextId = browser.call("Target.createBrowserContext").path("browserContextId").asText();
    browser.call("Browser.setDownloadBehavior", "behavior", "deny", "browserContextId", contextId);
    // Full screen, the browser spends no time on drawing its own tabs and buttons.
    id =
        browser
            .call(
                "Target.createTarget",
                "url",
                "about:blank",
                "browserContextId",
                contextId,
                "newWindow",
                true,
                "windowState",
                site.headed() ? null : "fullscreen",
                "width",
                site.headed() ? Input.WINDOW_WIDTH : null,
                "height",
                site.headed() ? Input.WINDOW_HEIGHT + TOOLBAR_HEIGHT : null)
            .path("targetId")
            .asText();
    session = chromium.devTools().attach(id);
    traffic = new Traffic(session, site, faults, blockedHosts);
    dialogs = new Dialogs(session, chromium.scratchFolder());
    faults.listenTo(session);
    session.on("Inspector.targetCrashed", event -> crashed = true);
    for (String domain : List.of("Page", "Runtime", "Network", "Inspector")) {
      session.send(domain + ".enable");
    }
    watchWorkersOf(session, chromium.devTools(), faults);
    session.send("Network.setBypassServiceWorker", "bypass", true);
    session.send("Page.setInterceptFileChooserDialog", "enabled", true);
    session.send("Input.setInterceptDrags", "enabled", true);
    session.send("Emulation.setFocusEmulationEnabled", "enabled", true);
    session.call(
        "Emulation.setDeviceMetricsOverride",
        "width",
        Input.WINDOW_WIDTH,
        "height",
        Input.WINDOW_HEIGHT,
        "deviceScaleFactor",
        1,
        "mobile",
        false);
    site.replies().serve(session, site, request -> faults.excuseStep());
  }

  /** A session hears only of the workers that it started itself, and not of their requests. */
  private void watchWorkersOf(DevTools.Session parent, DevTools devTools, Faults faults) {
    parent.on(
        "Target.attachedToTarget",
        attached -> {
          DevTools.Session worker = devTools.session(attached.path("sessionId").asText());
          faults.listenTo(worker);
          traffic.followRequests(worker);
          worker.send("Network.enable");
          worker.send("Runtime.enable");
          watchWorkersOf(worker, devTools, faults);
          worker.send("Runtime.runIfWaitingForDebugger");
        });
    parent.send(
        "Target.setAutoAttach",
        "autoAttach",
        true,
        "waitForDebuggerOnStart",
        true,
        "flatten",
        true,
        "filter",
        // A worklet waits too, and would never start if it were not attached.
        List.of(Json.object("type", "worker"), Json.object("type", "worklet")));
  }

  /** Has the driver and the user's script run first in every document from now on. */
  void install(Site site, int seed) {
    WalkSettings settings = site.settings();
    String rules =
        Json.write(
            Json.object(
                "within", settings.within(), "paths", settings.paths(), "hints", settings.hints()));
    String first = Json.write(Json.object("seed", seed, "now", site.clock().toEpochMilli()));
    String driver =
        "(() => {\"use strict\";" + DRIVER + "startDriver(" + rules + "," + first + ");})()";
    session.call("Page.addScriptToEvaluateOnNewDocument", "source", driver);
    if (settings.script() != null) {
      String user = "window.__holdfast?.extend((holdfast) => {" + site.userScript() + "\n})";
      JsonNode syntax =
          session
              .call(
                  "Runtime.compileScript",
                  "expression",
                  user,
                  "sourceURL",
                  "",
                  "persistScript",
                  false)
              .path("exceptionDetails");
      if (!syntax.isMissingNode()) {
        throw new BadInput(
            settings.script()
                + ", line "
                + (syntax.path("lineNumber").asInt() + 1)
                + ": "
                + syntax.path("exception").path("description").asText(),
            "Correct the script.");
      }
      session.call("Page.addScriptToEvaluateOnNewDocument", "source", user);
    }
  }

  /** Sets how long the page may be deaf before it counts as hung. */
  void allowSilence(int millis) {
    hangMillis = millis;
  }

  /** Runs a command of the in-page driver. Empty if the document went away meanwhile. */
  <T> Optional<T> tryCall(String command, @Nullable Object argument, Class<T> type) {
    String expression = "window.__holdfast?.call(\"" + command + "\"," + Json.write(argument) + ")";
    DevTools.Reply reply =
        await(session.send("Runtime.evaluate", "expression", expression, "awaitPromise", true));
    if (!reply.succeeded()) {
      return Optional.empty();
    }
    JsonNode failure = reply.result().path("exceptionDetails");
    JsonNode value = reply.result().path("result").path("value");
    if (!value.isTextual()) {
      throw new PageLost(
          null,
          failure
              .path("exception")
              .path("description")
              .asText("it is not a page that scripts run in"));
    }
    return Optional.ofNullable(Json.read(value.asText(), type));
  }

  boolean ask(String command, @Nullable Object argument) {
    return tryCall(command, argument, Boolean.class).orElse(false);
  }

  DevTools.Reply await(DevTools.Reply reply) {
    if (!awaitAlive(reply::hasCome)) {
      throw new PageLost(
          Fault.Type.HANG, "the page was still busy after " + SERVER_MILLIS / 1000 + " s");
    }
    return reply;
  }

  /** Waits until no page, script or style is loading. */
  void awaitLoaded() {
    traffic.awaitStart();
    if (!awaitAlive(() -> !traffic.isNavigating())) {
      traffic.forgetLoading();
    }
    traffic.awaitResources();
  }

  /** Waits for something, and meanwhile checks that the page still runs. */
  private boolean awaitAlive(BooleanSupplier condition) {
    BooleanSupplier over = () -> crashed || session.isDetached() || condition.getAsBoolean();
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SERVER_MILLIS);
    while (!session.waitUntil(over, PING_AFTER_MILLIS) && System.nanoTime() < end) {
      DevTools.Reply ping = session.send("Runtime.evaluate", "expression", "0");
      BooleanSupplier alive = () -> ping.hasCome() || over.getAsBoolean();
      // While the server works on the next page, the browser holds commands back.
      if (!session.waitUntil(alive, hangMillis)
          && !(traffic.isNavigating() && session.waitUntil(alive, SERVER_MILLIS))) {
        throw new PageLost(
            Fault.Type.HANG,
            traffic.isNavigating() ? "the next page never loaded" : "the page stopped responding");
      }
    }
    if (crashed) {
      throw new PageLost(Fault.Type.CRASH, "the page's process ended");
    }
    if (session.isDetached()) {
      throw new PageLost(null, "the page closed its own window");
    }
    return condition.getAsBoolean();
  }

  void close() {
    session.dropHandlers();
    browser.send("Target.disposeBrowserContext", "browserContextId", contextId);
  }
}
