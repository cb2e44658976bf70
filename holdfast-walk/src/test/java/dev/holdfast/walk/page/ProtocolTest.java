package dev.holdfast.walk.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Pages that reach the less usual parts of the DevTools protocol. */
class ProtocolTest extends BrowserCase {
  private List<String> clickUntil(String last) {
    return clickUntil(seen -> seen.contains(last));
  }

  /** What is seen from a click onward, for work that no step waits for. */
  private List<String> clickUntil(Predicate<List<String>> done) {
    List<String> seen = new ArrayList<>(click("button"));
    long end = System.nanoTime() + 10_000_000_000L;
    while (!done.test(seen) && System.nanoTime() < end) {
      seen.addAll(take(Step.waitFor(1)));
    }
    return seen;
  }

  @Test
  void seesTheFaultsOfAWorkerInAWorker() {
    String failed = "SERVER GET /broken answered 503";
    site.put("/outer.js", "new Worker('/inner.js')");
    site.put("/inner.js", "console.warn('inner'); fetch('/broken')");
    open("<button onclick=\"window.kept = new Worker('/outer.js')\">Go</button>");

    assertThat(clickUntil(failed)).contains("inner", failed);
  }

  @Test
  void startsAWorklet() {
    site.put("/paint.js", "");
    open(
        "<button onclick=\"CSS.paintWorklet.addModule('/paint.js')"
            + ".then(() => console.warn('started'))\">Go</button>");

    assertThat(clickUntil("started")).containsExactly("started");
  }

  @Test
  void oneWorkersErrorDoesNotReplaceAnothers() {
    // Each worker numbers its errors from 1. The page asks the server until both have theirs.
    site.put("/fail.js", "Promise.reject(name); setTimeout(() => postMessage(0), 50)");
    open(
        """
        <button onclick="go()">Go</button>
        <script>
          function go() {
            let left = 2;
            for (const name of "ab") new Worker("/fail.js", { name }).onmessage = () => left--;
            const ask = () => left ? fetch("/").then(ask) : console.warn("end");
            ask();
          }
        </script>
        """);

    assertThat(clickUntil("end")).contains("REJECTION a", "REJECTION b");
  }

  @Test
  void aPageThatClosesItselfIsNoFinding() {
    open("<button onclick='window.close()'>Close</button>");

    assertThat(clickUntil(seen -> !driver.obstacles().isEmpty())).isEmpty();
    assertThat(driver.obstacles()).contains("the page closed its own window");
    assertThat(open("<script>console.warn('alive')</script>")).containsExactly("alive");
  }

  @Test
  void aTabThatHasNoOpenerLoadsNothing() {
    open("<a id=in href=/second>In</a>");

    take(Kind.CLICK, "#in", "Control");
    take(Kind.CLICK, "#in", "Shift");
    open("");

    assertThat(site.requests()).noneMatch(request -> request.contains("/second"));
  }

  @Test
  void halfOfASurrogatePairCanBeSent() {
    open(
        "<button onclick=\"console.warn('clicked')\"></button>"
            + "<script>document.querySelector('button').textContent = '\\ud83d cut'</script>");
    Target cut =
        page.actions().stream()
            .filter(action -> action.kind() == Kind.CLICK)
            .findFirst()
            .orElseThrow()
            .target();

    assertThat(take(Step.of(Kind.CLICK, cut, ""))).containsExactly("clicked");
  }

  @Test
  void aLabelIsNotCutInsideAnEmoji() {
    open("<button>" + "x".repeat(47) + "&#x1F600;</button>");

    assertThat(offered()).containsExactly("CLICK " + "x".repeat(47));
  }

  @Test
  void storageBucketsAreEmptiedBetweenWalks() {
    String html =
        """
        <button onclick="navigator.storageBuckets.keys().then(async (names) => {
          await navigator.storageBuckets.open('b'); console.warn(`[${names}]`); console.warn('end') })">Go</button>
        """;
    open(html);
    clickUntil("end");
    open(html);

    assertThat(clickUntil("end")).containsExactly("[]", "end");
  }
}
