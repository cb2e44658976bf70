package dev.holdfast.walk.web;

import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import dev.holdfast.walk.browser.BrowserClosed;
import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.page.Driver;
import dev.holdfast.walk.page.Pace;
import dev.holdfast.walk.page.Rerun;
import dev.holdfast.walk.page.Site;
import dev.holdfast.walk.page.Unreachable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a web finding's steps again, and says whether its fault is still there. */
public final class WebReplay {
  private WebReplay() {}

  /**
   * @param otherUrl where the application is now, if not where it was found
   */
  public static Result run(
      ReplayFile file, @Nullable String otherUrl, WebOptions options, Settings settings)
      throws IOException {
    WebFinding finding = file.body(WebFinding.class);
    Site site =
        options.site(
            Objects.requireNonNullElse(otherUrl, finding.url()),
            settings,
            Instant.parse(finding.clock()));
    Result skipped = Result.of(List.of(), String.valueOf(file.path().getFileName()), Verdict.SKIP);
    try (Driver driver = new Driver(site)) {
      Rerun rerun =
          Rerun.of(
              driver,
              finding.walk(),
              Pace.FAITHFUL,
              fault -> fault.isRecurrenceOf(finding.fault()));
      options.saveReplies(site);
      Result result = skipped.withDetail(numbered(rerun.taken()));
      Fault fault = isServerDownAgain(finding, site) ? finding.fault() : rerun.fault();
      if (fault != null) {
        return result.withVerdict(Verdict.FAIL).withMessage(fault.describe());
      }
      String others =
          rerun.others().stream()
              .map(other -> "Also seen: " + other.describe())
              .distinct()
              .collect(Collectors.joining("\n"));
      return findInconclusiveReason(finding, site, driver, rerun)
          .map(
              reason ->
                  result.withMessage(reason).withDetail((result.detail() + "\n" + others).strip()))
          .orElseGet(
              () ->
                  result
                      .withVerdict(Verdict.PASS)
                      .withMessage("No longer happens: " + finding.fault().describe())
                      .withDetail(others));
    } catch (BrowserClosed e) {
      return skipped.withMessage("The browser was closed. Leave it open until Holdfast is done.");
    } catch (Unreachable e) {
      return skipped.withMessage(
          "Cannot open "
              + site.start()
              + ": "
              + e.getMessage()
              + ". Start the server, or give its address with --url.");
    }
  }

  /** That fault shows only when the server is asked again. */
  private static boolean isServerDownAgain(WebFinding finding, Site site) {
    return finding.fault().type() == Fault.Type.CRASH
        && finding.fault().message().startsWith(WebWalk.SERVER_DOWN)
        && !ServerWalk.isListening(site.start());
  }

  /** Why the absence of the fault does not show that it is fixed. */
  private static Optional<String> findInconclusiveReason(
      WebFinding finding, Site site, Driver driver, Rerun rerun) {
    List<String> reasons = new ArrayList<>(BlockedRequests.listReasons(site, driver));
    if (rerun.missing() != null) {
      reasons.add(
          "Step "
              + (rerun.taken().size() + 1)
              + " cannot be taken, because its element is gone or out of reach: "
              + rerun.missing().describe()
              + ". The fault may remain; walk the application again.");
    }
    if (rerun.isPageLost()) {
      reasons.add(
          "The page hung, crashed or closed after %d of %d steps. Walk the application again."
              .formatted(rerun.taken().size(), finding.steps().size()));
    }
    // Some servers send a working page with status 404, which an operated element shows.
    boolean hasOperatedElement = rerun.taken().stream().anyMatch(step -> step.target() != null);
    String startPath = site.start().getRawPath();
    Stream.concat(
            hasOperatedElement ? Stream.empty() : Stream.of(startPath.isEmpty() ? "/" : startPath),
            finding.fault().stack().stream()
                .map(frame -> frame.replaceFirst(":\\d+:\\d+$", ""))
                .filter(path -> path.matches(".*\\.m?js")))
        .filter(driver::hasFailedToLoad)
        .forEach(
            path -> reasons.add("The server did not deliver " + path + ". Check it, and --url."));
    if (finding.fault().type() == Fault.Type.INVARIANT && site.settings().script() == null) {
      reasons.add("Its invariant was not checked. Set script under [walk].");
    }
    site.replies()
        .getUnrecordedRequest()
        .ifPresent(
            request ->
                reasons.add(
                    "No reply was recorded for " + request + ". Record the replies again."));
    return reasons.stream().findFirst();
  }

  private static String numbered(List<Step> steps) {
    return IntStream.range(0, steps.size())
        .mapToObj(i -> (i + 1) + ". " + steps.get(i).describe())
        .collect(Collectors.joining("\n"));
  }
}
