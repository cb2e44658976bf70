package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.walk.browser.Chromium;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.browser.Hosts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file in Chromium. Closing it fails the test if the page had an error or asked for anything. */
final class OpenPage implements AutoCloseable {
  private final Chromium browser;
  private final DevTools.Session tab;
  private final List<String> errors = new ArrayList<>();

  OpenPage(Path file) throws IOException {
    assumeTrue(Chromium.find(null).isPresent(), "There is no Chromium or Chrome on the PATH.");
    browser = new Chromium(Chromium.require(null), new Hosts(List.of()), false);
    DevTools tools = browser.devTools();
    tab =
        tools.attach(
            tools
                .browser()
                .call("Target.createTarget", "url", "about:blank")
                .path("targetId")
                .asText());
    tab.on("Runtime.exceptionThrown", event -> errors.add(event.toString()));
    tab.on("Log.entryAdded", event -> errors.add(event.toString()));
    tab.call("Runtime.enable");
    tab.call("Log.enable");
    tab.call("Page.navigate", "url", file.toUri().toString());
  }

  String evaluate(String expression) {
    JsonNode reply = tab.call("Runtime.evaluate", "expression", expression);
    return reply.at("/result/value").asText();
  }

  /** Waits until the first element that matches shows this text, and returns all that it shows. */
  String awaitText(String selector, String text) {
    String shown = "";
    for (int tries = 0; tries < 1200 && !shown.contains(text); tries++) {
      tab.waitUntil(() -> false, 25);
      shown = evaluate("document.querySelector('" + selector + "')?.innerText ?? ''");
    }
    assertThat(shown).as("errors: %s", errors).contains(text);
    return shown;
  }

  void press(String key) {
    String text = key.equals("Enter") ? "\r" : key.length() == 1 ? key : "";
    int code = key.equals("Enter") ? 13 : key.equals("Tab") ? 9 : 0;
    tab.call(
        "Input.dispatchKeyEvent",
        "type",
        "keyDown",
        "key",
        key,
        "text",
        text,
        "windowsVirtualKeyCode",
        code);
    tab.call("Input.dispatchKeyEvent", "type", "keyUp", "key", key);
  }

  void type(String text) {
    tab.call("Input.insertText", "text", text);
  }

  @Override
  public void close() throws IOException {
    browser.close();
    assertThat(errors).isEmpty();
  }
}
