package dev.holdfast.walk.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.walk.TestSite;
import dev.holdfast.walk.browser.Hosts;
import dev.holdfast.walk.browser.WriteConsent;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteConsentTest extends BrowserCase {
  private static final String POST = "fetch('/write', {method: 'POST'})";

  private final Set<String> originsToAllow = ConcurrentHashMap.newKeySet();
  private final List<String> promptedOrigins = new ArrayList<>();
  private final WriteConsent consent =
      new WriteConsent(
          List.of(),
          blocked -> {
            promptedOrigins.add(blocked.origin());
            return originsToAllow.contains(blocked.origin());
          });

  @Override
  @BeforeAll
  void start(@TempDir Path directory) throws IOException {
    site = new TestSite();
    site.put("/worker.js", POST);
    site.put("/frame", "<script>" + POST + "</script>");
    driver = site.createDriver(directory, Replies.live(), consent);
  }

  private long countBlocked() {
    return consent.getBlocked().stream().mapToLong(WriteConsent.Blocked::count).sum();
  }

  /** Browser events are handled only during a step. */
  private void waitUntil(BooleanSupplier condition) {
    for (int attempt = 0; attempt < 500 && !condition.getAsBoolean(); attempt++) {
      driver.perform(Step.waitFor(200), false);
    }
    assertThat(condition.getAsBoolean()).isTrue();
  }

  private List<String> clickButton(String script) {
    open("<button id=b onclick=\"" + script + "\">Go</button>");
    return click("#b");
  }

  private void assertNoWriteArrived() {
    assertThat(site.requests()).noneMatch(request -> request.matches(".*/(write|delete).*"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        POST + ".catch(() => { throw new Error('Order lost'); })",
        "const x = new XMLHttpRequest(); x.open('DELETE', '/write', false); x.send()",
        "navigator.sendBeacon('/write')",
        "const f = document.createElement('form'); f.method = 'post'; f.action = '/write';"
            + " document.body.append(f); f.submit()",
        "new Worker('/worker.js')",
        "window.worker = new SharedWorker('/worker.js')",
        "navigator.serviceWorker.register('/worker.js')",
        "document.body.append(Object.assign(document.createElement('iframe'),"
            + " {src: 'http://localhost:' + location.port + '/frame'}))",
        "window.open('').fetch(location.origin + '/write', {method: 'PUT', keepalive: true})",
        "new Image().src = '/delete?id=3'",
        "location = '/write?_method=DELETE'",
        "confirm('Really delete it?') && fetch('/write')"
      })
  void blocksAndCountsAWriteWithoutAFault(String script) {
    long countBefore = countBlocked();

    assertThat(clickButton(script)).isEmpty();
    waitUntil(() -> countBlocked() > countBefore);

    assertNoWriteArrived();
    assertThat(promptedOrigins).doesNotHaveDuplicates();
  }

  @Test
  void blocksALinkByItsLabel() {
    long countBefore = countBlocked();
    open("<a href=/write/3>Delete</a>");
    Target link =
        page.actions().stream()
            .filter(action -> action.kind() == Kind.CLICK)
            .findFirst()
            .orElseThrow()
            .target();

    take(Step.of(Kind.CLICK, link, ""));

    assertThat(countBlocked()).isEqualTo(countBefore + 1);
    assertNoWriteArrived();
  }

  @Test
  void reportsFaultsThatBlockingCannotHaveCaused() {
    open(
        "<form method=post action=/write onsubmit=\"throw new Error('invalid')\">"
            + "<button id=b>Go</button></form>");
    assertThat(click("#b")).containsExactly("UNCAUGHT Error: invalid");

    open(
        "<script>navigator.sendBeacon('/write');"
            + "onpagehide = () => fetch('/write', {method: 'POST', keepalive: true})</script>");
    assertThat(clickButton("console.warn('real')")).containsExactly("real");
    assertNoWriteArrived();
  }

  @Test
  void dropsWebSocketMessagesUntilThereIsConsent() throws IOException {
    try (WebSocketServer denied = new WebSocketServer();
        WebSocketServer allowed = new WebSocketServer()) {
      originsToAllow.add(Hosts.parseOrigin(allowed.getUrl()));
      String script =
          "const s = new WebSocket('%s');"
              + " s.onmessage = () => [1, 200, 70000].forEach(n => s.send('x'.repeat(n)))";
      long countBefore = countBlocked();

      clickButton(script.formatted(denied.getUrl()));
      waitUntil(() -> countBlocked() == countBefore + 3);
      clickButton(script.formatted(allowed.getUrl()));
      waitUntil(() -> allowed.messageCount.get() > 0);

      assertThat(denied.messageCount).hasValue(0);
    }
  }

  @Test
  void repeatsTheStepOnceAfterConsent() throws IOException {
    try (TestSite api = new TestSite()) {
      originsToAllow.add(Hosts.parseOrigin(api.url()));

      assertThat(
              clickButton(
                  "fetch('%ssave', {method: 'POST', mode: 'no-cors'}).then(() => console.warn('saved'))"
                      .formatted(api.url())))
          .containsExactly("saved");
      assertThat(api.requests()).containsExactly("POST 127.0.0.1/save");
    }
  }

  @Test
  void aNameThatABlockedScriptMayDefineIsNoFault() {
    assertThat(
            open(
                "<script src=http://cdn.localhost:"
                    + site.port()
                    + "/chart.js></script><script>Chart.draw()</script>"))
        .isEmpty();
    assertThat(driver.getUndefinedNameErrors())
        .containsExactly("ReferenceError: Chart is not defined");
  }
}
