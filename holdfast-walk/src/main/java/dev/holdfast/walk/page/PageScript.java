package dev.holdfast.walk.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.core.Scripts;
import java.net.URLEncoder;

/** The JavaScript that runs in the page: its modules, joined into one script. */
public final class PageScript {
  private PageScript() {}

  /** A module, after those that it imports. Their top-level names share one scope. */
  public static String bundle(String entry) {
    return Scripts.bundle(PageScript.class, entry);
  }

  /** An address that opens the panel on whatever page the browser shows. */
  public static String bookmarklet() {
    String code = "(() => {\"use strict\";" + bundle("panel.js") + "openPanel();})();";
    return "javascript:"
        + URLEncoder.encode(code.replaceAll("(?m)^ +", ""), UTF_8).replace("+", "%20");
  }
}
