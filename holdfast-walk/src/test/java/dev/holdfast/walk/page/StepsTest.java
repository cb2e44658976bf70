package dev.holdfast.walk.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.runtime.secrets.Secrets;
import dev.holdfast.walk.model.Action;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepsTest extends BrowserCase {
  private static final String REPORT =
      "<script>const report = (types, say) => types.split(' ').forEach((type) => addEventListener(type, (e) => console.warn(e.isTrusted ? say(e) : 'made up')));</script>";

  @Test
  void fieldsGetRealEvents() {
    open(
        REPORT
            + """
        <input id=text value=old><select><option>a<option>b<option>c</select><input id=slide type=range max=9>
        <input id=file type=file><script>report("change", (e) => e.target.value); report("paste", (e) => "paste")</script>
        """);

    take(Kind.TYPE, "#text", "Zo\u00eb 1");
    assertThat(take(Kind.PASTE, "#text", "!")).containsExactly("paste");
    assertThat(take(Kind.PRESS, "#text", "Enter")).containsExactly("Zo\u00eb 1!");
    assertThat(take(Kind.SELECT, "select", "c")).containsExactly("c");
    assertThat(take(Kind.SELECT, "select", "a")).containsExactly("a");
    assertThat(take(Kind.TYPE, "#slide", "7")).containsExactly("7");
    assertThat(take(Step.of(Kind.UPLOAD, Target.matching("#file"), "").withAnswer("sample.csv")))
        .containsExactly("C:\\fakepath\\sample.csv");
  }

  @Test
  void aMaskedTargetHasNoSecretAndFindsItsElement() {
    open(
        """
        <button onclick="console.warn('other')">Mail everybody at once</button>
        <button onclick="console.warn('ann')">Mail ann.lee@realcorp.no</button>
        """);
    Target real =
        page.actions().stream()
            .map(Action::target)
            .filter(target -> target != null && target.label().contains("@"))
            .findFirst()
            .orElseThrow();

    Target masked = real.mask(new Secrets(List.of(), List.of())::maskText);

    assertThat(masked.label()).isEqualTo("Mail ***.***@********.no");
    // With the wrong index, so that only the label can match.
    Target moved = new Target(masked.shape(), masked.label(), "", 0, List.of());
    assertThat(take(Step.of(Kind.CLICK, moved, ""))).containsExactly("ann");
  }

  @Test
  void dragsScrollsAndGoesBack() {
    open(
        REPORT
            + """
        <p id=from draggable=true>from</p><p id=to ondragover="return false">to</p><a href=#next>next</a>
        <div style="height: 3000px"></div><script>report("drop hashchange scroll", (e) => e.type)</script>
        """);

    assertThat(take(new Step(Kind.DRAG, Target.matching("#from"), "", Target.matching("#to"), "")))
        .containsExactly("drop");
    assertThat(offered()).doesNotContain("BACK");
    click("a");
    assertThat(take(Kind.BACK, "", "")).containsExactly("hashchange");
    assertThat(take(Kind.SCROLL, "", "600")).containsExactly("scroll");
  }

  @Test
  void timeAndChanceRepeatAndGoOnAcrossAReload() {
    String html =
        """
        <script>
          console.warn(new Date().toISOString());
          console.warn(Math.random() + crypto.randomUUID() + crypto.getRandomValues(new Uint8Array(4)));
          setTimeout(() => console.warn("a minute later"), 60000);
        </script>
        """;
    List<String> first = open(html);

    assertThat(open(html)).isEqualTo(first).startsWith("2030-01-31T09:00:00.000Z");
    assertThat(offered()).containsExactly("WAIT 60000");
    assertThat(take(Step.waitFor(60_000))).containsExactly("a minute later");
    assertThat(take(Kind.RELOAD, "", ""))
        .hasSize(2)
        .doesNotContainAnyElementsOf(first)
        .first()
        .asString()
        .startsWith("2030-01-31T09:01:00");
  }

  @Test
  void everyWalkStartsWithNothingStored() {
    String html =
        """
        <script>
          console.warn("[" + document.cookie + Object.keys(localStorage) + Object.keys(sessionStorage) + "]");
          document.cookie = "a=1";
          onpagehide = () => localStorage.b = sessionStorage.c = 1;
        </script>
        """;
    open(html);

    assertThat(take(Kind.RELOAD, "", "")).containsExactly("[a=1bc]");
    assertThat(open(html)).containsExactly("[]");
  }

  @Test
  void reportsEachKindOfFault() {
    open(
        """
        <button onclick="console.error('e %s', 1); console.assert(false, 'a'); Promise.reject('r');
          fetch('/broken'); setTimeout(() => { throw new Error('late') }, 50); console.log('fine')">Go</button>
        """);

    assertThat(click("button"))
        .containsExactlyInAnyOrder(
            "ERROR e 1",
            "ASSERTION a",
            "REJECTION r",
            "SERVER GET /broken answered 503",
            "UNCAUGHT Error: late");
  }

  @Test
  void goesOnAfterAHang() {
    site.put("/", "<button onclick='for (;;);'>Spin</button>");
    driver.restart(1, Pace.IMPATIENT, false);

    assertThat(click("button"))
        .singleElement()
        .asString()
        .startsWith("HANG the page stopped responding");
    assertThat(open("<script>console.warn('alive')</script>")).containsExactly("alive");
  }

  @Test
  void dialogsPopUpsAndDownloadsDoNotBlock() {
    open(
        """
        <button id=ask onclick="alert(1); console.warn(confirm(2), prompt(3))">Ask</button>
        <button id=pop onclick="window.open('/popup'); print()">Pop</button>
        <a id=save download href="data:,x">Save</a><script>onbeforeunload = () => "Stay?"</script>
        """);

    assertThat(click("#ask")).containsExactly("true OK");
    assertThat(take(Step.of(Kind.CLICK, Target.matching("#ask"), "").withAnswer(Step.CANCEL)))
        .containsExactly("false null");
    assertThat(click("#pop")).isEmpty();
    assertThat(click("#save")).isEmpty();
    assertThat(take(Kind.RELOAD, "", "")).isEmpty();
    assertThat(offered()).contains("CLICK Ask");
  }

  @Test
  void staysOnItsOriginAndKeepsThePageFromOtherHosts() {
    open(
        """
        <button id=leave onclick="location = 'http://localhost:PORT/left'">Leave</button>
        <button id=ask onclick="fetch('http://other.localhost:PORT/asked'); new WebSocket('ws://other.localhost:PORT/socket');
          new Worker(window.URL.createObjectURL(new Blob([`fetch('http://other.localhost:PORT/worker').catch(() => {})`])))">Ask</button>
        <img src="http://other.localhost:PORT/picture">
        <form action=/sent><input><button data-walkabout-disable=1>Send</button></form>
        """
            .replace("PORT", String.valueOf(site.port())));

    assertThat(click("#ask")).isEmpty();
    click("#leave");
    take(Kind.PRESS, "input", "Enter");

    assertThat(offered()).contains("CLICK Leave");
    assertThat(site.requests())
        .noneMatch(request -> request.contains("localhost") || request.contains("/sent"));
    assertThat(driver.blockedHosts()).containsExactly("other.localhost");
  }
}
