package dev.holdfast.walk.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest extends BrowserCase {
  private Path folder;

  @Override
  void configure(Path project) throws IOException {
    folder = project;
    Files.writeString(
        folder.resolve("holdfast.toml"),
        """
        [walk]
        script = "walk.js"
        reset = "echo reset>> resets"
        within = "main"
        paths = ["/shop"]
        ignore = ["^Console warning: deprecated"]
        hints.".danger" = { disable = true }
        """);
    Files.writeString(
        folder.resolve("walk.js"),
        """
        holdfast.setup({ type: "#user", text: "ann" }, { press: "Enter" }, async () => {
          await new Promise((resolve) => setTimeout(resolve, 1000));
          document.title = "0";
        });
        holdfast.action("spend", () => document.title--, () => document.querySelector("main"));
        holdfast.invariant("no debt", () => !(document.title < 0));
        """);
    site.put(
        "/shop",
        """
        <button>outside</button><main><button class=danger>danger</button>
        <button id=old onclick="console.warn('deprecated'); fetch('/data')">old</button>
        <a href=/shop/tea>tea</a><a href=/admin>admin</a></main>
        """);
  }

  private void logIn() {
    assertThat(open("<form action=/shop><input id=user name=user></form>")).isEmpty();
  }

  @Test
  void walksOnlyWhatIsInScopeAfterTheSetUp() {
    logIn();

    assertThat(offered()).containsExactlyInAnyOrder("CLICK old", "CLICK tea", "CUSTOM spend");
  }

  @Test
  void aCustomActionCanBreakAnInvariant() {
    logIn();

    assertThat(click("#old")).isEmpty();
    assertThat(take(Kind.CUSTOM, "", "spend")).containsExactly("INVARIANT no debt");
  }

  @Test
  void resetsTheServerAfterAWalkThatReachedIt() throws IOException {
    logIn();
    int before = Files.readAllLines(folder.resolve("resets")).size();
    click("#old");
    logIn();

    assertThat(Files.readAllLines(folder.resolve("resets"))).hasSize(before + 1);
  }

  @Test
  void playsRecordedRepliesInPlaceOfTheServer(@TempDir Path plain) throws IOException {
    site.put(
        "/",
        """
        <script>
          const ask = (name, ...request) =>
            fetch(...request).then((reply) => reply.text()).then((text) => console.warn(name, text));
          const form = new FormData();
          form.set("item", "tea");
          ask("post", "/stock", { method: "POST" });
          ask("redirect", "/moved/stock");
          ask("form", "/stock", { method: "POST", body: form });
        </script>
        """);
    site.put("/stock", "7 left");
    Replies recording = Replies.recording();
    try (Driver recorder = site.driver(plain, recording)) {
      recorder.restart(1, Pace.FAITHFUL, false);
    }
    recording.save(plain.resolve("replies.json"));
    site.requests().clear();

    try (Driver player = site.driver(plain, Replies.playing(plain.resolve("replies.json")))) {
      assertThat(player.restart(1, Pace.FAITHFUL, false).faults())
          .extracting(Fault::message)
          .containsExactlyInAnyOrder("post 7 left", "redirect 7 left", "form 7 left");
    }
    assertThat(site.requests()).noneMatch(request -> request.contains("stock"));
  }
}
