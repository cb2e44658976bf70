package dev.holdfast.walk.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Target;
import java.net.URLDecoder;
import org.junit.jupiter.api.Test;

class FinderTest extends BrowserCase {
  @Test
  void offersWhatHasListenersOfAnyKind() {
    open(
        """
        <style>.row:hover .tool { display: block }</style>
        <p id=direct>direct</p><p ondblclick="1">inline</p><p id=removed>removed</p><p>plain</p>
        <ul id=list><li class=item>delegated</li><li class=other>other</li></ul>
        <p class=row>hovered<i class=tool hidden>tool</i></p>
        <p id=react>react</p><div id=host></div>
        <div id=old><b class=jq>jquery</b></div>
        <iframe srcdoc="<button>framed</button>"></iframe>
        <script>
          direct.addEventListener("contextmenu", () => {});
          const gone = () => {};
          removed.addEventListener("click", gone);
          removed.removeEventListener("click", gone);
          list.addEventListener("click", (event) => event.target.closest(".item"));
          react.__reactProps$x = { onDoubleClick() {} };
          host.attachShadow({ mode: "closed" }).innerHTML = "<button>shadowed</button>";
          jQuery = { _data: (element) => element === old && { click: [{ selector: ".jq" }] } || null };
        </script>
        """);

    assertThat(offered())
        .containsExactlyInAnyOrder(
            "RIGHT_CLICK direct",
            "DOUBLE_CLICK inline",
            "CLICK delegated",
            "HOVER hovered",
            "DOUBLE_CLICK react",
            "CLICK shadowed",
            "CLICK jquery",
            "CLICK framed");
  }

  @Test
  void offersNothingThatAPersonCouldNotOperate() {
    open(
        """
        <button hidden>hidden</button><button style="visibility: hidden">invisible</button>
        <button style="opacity: 0">clear</button><button disabled>disabled</button>
        <fieldset disabled><input></fieldset><input readonly aria-label=fixed>
        <div inert><button>inert</button></div><button aria-disabled=true>greyed</button>
        <div style="height: 0; overflow: hidden"><button>folded</button></div>
        <button style="position: absolute; left: -999px">outside</button>
        <div style="position: relative"><button>covered</button><div style="position: absolute; inset: 0"></div></div>
        <details><summary>more</summary><button>closed</button></details>
        <a href="http://other.localhost/">away</a><a href="mailto:a@example.com">mail</a>
        <div data-walkabout-disable="1"><button>forbidden</button></div>
        <label><input type=checkbox hidden>restyled</label>
        <div style="height: 3000px"></div><button>below</button>
        """);

    assertThat(offered())
        .containsExactlyInAnyOrder("CLICK fixed", "CLICK more", "CHECK restyled", "CLICK below");
  }

  @Test
  void refusesAnElementThatProvesCoveredOnceScrolledTo() {
    open(
        "<div style='height: 3000px'></div><button>below</button><div style='position: fixed; inset: 0'></div>");

    assertThat(driver.perform(Step.of(Kind.CLICK, Target.matching("button"), ""), false)).isEmpty();
  }

  @Test
  void tellsNamelessFormsApart() {
    open("<form><button>One</button></form><form><button>Two</button></form>");

    assertThat(page.actions().get(0).form()).isNotEqualTo(page.actions().get(1).form());
  }

  @Test
  void readsHints() {
    open(
        """
        <input aria-label=size data-walkabout-options="['S', 'it\\'s']" data-walkabout-keyup="{which: 13, ctrlKey: true}"
          data-walkabout-edit-value="paste move">
        """);

    assertThat(offered())
        .containsExactly(
            "TYPE size", "EDIT size paste", "EDIT size move", "PRESS size Control+code:13");
    assertThat(page.actions().get(0).field().suggestions()).containsExactly("S", "it's");
  }

  @Test
  void findsARowAgainAfterTheRowsHaveMoved() {
    String row = "<p>%s <button onclick=\"console.warn('%1$s')\">Remove</button>";
    open(row.formatted("tea") + row.formatted("rye"));
    Target rye = page.actions().get(1).target();
    open(row.formatted("rye") + row.formatted("oats") + row.formatted("tea"));

    assertThat(take(Step.of(Kind.CLICK, rye, ""))).containsExactly("rye");
  }

  @Test
  void bookmarkletStepsAndListsIssues() {
    String code =
        URLDecoder.decode(PageScript.bookmarklet().substring("javascript:".length()), UTF_8);
    site.put("/bookmarklet", code);
    open(
        "<button onclick=\"console.error('oops')\">Go</button><script src=bookmarklet></script><script>"
            + """
            const panel = document.querySelector("holdfast-panel").shadowRoot;
            const [start, step, show] = panel.querySelectorAll("button");
            show.click();
            const marks = document.querySelectorAll("holdfast-mark").length;
            step.click();
            document.body.textContent = marks + " mark; " + panel.querySelector("ol").textContent;
            </script>
            """);

    assertThat(driver.words()).isEqualTo("1 mark; console.error: oops (after click on Go)");
  }
}
