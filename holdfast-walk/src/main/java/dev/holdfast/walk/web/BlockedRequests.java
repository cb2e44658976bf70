package dev.holdfast.walk.web;

import dev.holdfast.walk.browser.WriteConsent;
import dev.holdfast.walk.page.Driver;
import dev.holdfast.walk.page.Site;
import java.util.ArrayList;
import java.util.List;

/** Explains how blocked requests kept a walk or a replay from checking the page. */
final class BlockedRequests {
  private BlockedRequests() {}

  static long countWrites(Site site) {
    return site.consent().getBlocked().stream().mapToLong(WriteConsent.Blocked::count).sum();
  }

  /** Each reason names its remedy. */
  static List<String> listReasons(Site site, Driver driver) {
    List<String> reasons = new ArrayList<>();
    for (WriteConsent.Blocked blocked : site.consent().getBlocked()) {
      String remedy =
          blocked.origin().equals(site.origin())
              ? "--allow-writes, or set a reset command under [walk]"
              : "--allow-writes-to " + blocked.origin();
      reasons.add(
          "Blocked %d state-changing request%s to %s, first %s; what follows one was not checked. If that server's data may change, add %s."
              .formatted(
                  blocked.count(),
                  blocked.count() == 1 ? "" : "s",
                  blocked.origin(),
                  blocked.firstRequest(),
                  remedy));
    }
    driver.getUndefinedNameErrors().stream()
        .limit(3)
        .map(
            error ->
                "A blocked script may be the cause of \""
                    + error
                    + "\". Name its host ("
                    + String.join(", ", driver.blockedHosts())
                    + ") with --allow-host.")
        .forEach(reasons::add);
    return reasons;
  }
}
