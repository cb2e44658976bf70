package dev.holdfast.walk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.holdfast.core.BadInput;
import dev.holdfast.walk.browser.Chromium;
import dev.holdfast.walk.browser.DevTools;
import dev.holdfast.walk.browser.Json;
import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Kind;
import dev.holdfast.walk.model.Step;
import dev.holdfast.walk.model.Survey;
import dev.holdfast.walk.model.Target;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs walks in a browser, each from a clean start. */
public final class Driver implements Closeable {
  /** Counting coverage keeps old documents alive, so a tab slows with every reload. */
  private static final int WALKS_PER_TAB = 60;

  /** Stands for the opening of the starting page. */
  private static final Step OPEN = Step.of(Kind.RELOAD, null, "");

  private final Site site;
  private final Chromium chromium;
  private final Gate gate;
  private final WriteFilter writes;
  private final Faults faults;
  private final Coverage coverage;
  private final Set<String> blockedHosts = new TreeSet<>();
  private final Set<String> obstacles = new LinkedHashSet<>();
  private Tab tab;
  private Hands hands;
  private Stepper stepper;
  private int walksInTab;
  private boolean lost;
  private boolean opening;

  /** The current walk, which starts over if the user consents to a request that it made. */
  private final List<Step> walkSteps = new ArrayList<>();

  private int walkSeed;
  private Pace walkPace = Pace.FAITHFUL;

  private boolean isStoppedByBlockedWrite;
  private boolean hasTakenStep;

  public Driver(Site site) throws IOException {
    this.site = site;
    chromium =
        new Chromium(
            Chromium.require(site.settings().browser()),
            site.hosts(),
            site.consent(),
            site.headed());
    writes = new WriteFilter(site);
    gate = new Gate(chromium.devTools().browser(), site, writes);
    faults = new Faults(site);
    coverage = new Coverage(site::shorten);
    openTab();
  }

  public Coverage coverage() {
    return coverage;
  }

  /** The hosts that the page was kept from. */
  public List<String> blockedHosts() {
    return List.copyOf(blockedHosts);
  }

  /** Why walks ended through no fault of the application. */
  public List<String> obstacles() {
    return List.copyOf(obstacles);
  }

  /** Whether any step but a reload could be taken. */
  public boolean hasTakenStep() {
    return hasTakenStep;
  }

  /** Whether the current walk cannot go on, because a request that it needs was blocked. */
  public boolean isStoppedByBlockedWrite() {
    return isStoppedByBlockedWrite;
  }

  public List<String> getUndefinedNameErrors() {
    return faults.getUndefinedNameErrors();
  }

  /** Whether the server has answered a request for this page or script with an error status. */
  public boolean hasFailedToLoad(String url) {
    return tab.traffic.hasFailedToLoad(site.shorten(url));
  }

  /** Opens the starting page with nothing stored, and runs the set-up. */
  public Outcome restart(int seed, Pace pace, boolean survey) {
    walkSeed = seed;
    walkPace = pace;
    walkSteps.clear();
    Outcome outcome;
    do {
      outcome = startWalk(seed, pace, survey);
    } while (site.consent().promptForBlockedOrigins());
    return outcome;
  }

  private Outcome startWalk(int seed, Pace pace, boolean survey) {
    isStoppedByBlockedWrite = false;
    boolean serverMayHaveChanged = walksInTab == 0 || tab.traffic.takeReachedServer();
    leave(seed);
    if (serverMayHaveChanged) {
      site.resetServer();
    }
    site.replies().beginWalk();
    faults.resetBlockedWrites();
    writes.beginStep(OPEN);
    tab.dialogs.expect("");
    stepper = new Stepper(tab, hands, faults, pace);
    gate.guard(tab, true);
    tab.allowSilence(Tab.LOADING_MILLIS);
    try {
      openStartingPage();
      long timerDelay = stepper.pause().timerDelay();
      Path script = site.settings().script();
      if (script != null) {
        new Setup(tab, stepper).run(script);
      }
      tab.await(tab.session.send("Page.resetNavigationHistory"));
      gate.guard(tab, false);
      tab.allowSilence(pace.hangMillis);
      Survey page = survey ? survey() : Survey.NOTHING;
      return new Outcome(OPEN, faults.take(), timerDelay, "", page, false);
    } catch (PageLost e) {
      return lose(OPEN, e);
    } catch (BadInput setupFailure) {
      if (!faults.isWriteBlocked()) {
        throw setupFailure;
      }
      return stopWalk(OPEN, faults.take());
    }
  }

  /** Takes a step and lets the page come to rest. Empty if a person could not take it now. */
  public Optional<Outcome> perform(Step step, boolean survey) {
    walkSteps.add(step);
    Optional<Outcome> outcome = takeStep(step, survey);
    // Asked between steps, where the time that the user takes cannot be mistaken for a hang.
    if (site.consent().promptForBlockedOrigins()) {
      List<Step> steps = List.copyOf(walkSteps);
      outcome = Optional.of(restart(walkSeed, walkPace, survey));
      for (Step repeated : steps) {
        if (!outcome.map(Outcome::lost).orElse(false)) {
          outcome = perform(repeated, survey);
        }
      }
    }
    return outcome;
  }

  private Optional<Outcome> takeStep(Step step, boolean survey) {
    boolean wasWriteBlocked = faults.isWriteBlocked();
    writes.beginStep(step);
    try {
      Optional<Outcome> outcome = stepper.take(step, survey).map(this::outcomeOf);
      hasTakenStep |= outcome.isPresent() && step.kind() != Kind.RELOAD;
      // No later fault of this walk would count, so the search goes on in a new one.
      return faults.isWriteBlocked() && !wasWriteBlocked
          ? outcome.map(taken -> stopWalk(taken.step(), taken.faults()))
          : outcome;
    } catch (PageLost e) {
      return Optional.of(lose(step, e));
    }
  }

  private Outcome stopWalk(Step step, List<Fault> earlierFaults) {
    isStoppedByBlockedWrite = true;
    return new Outcome(step, earlierFaults, 0, tab.dialogs.opened(), Survey.NOTHING, true);
  }

  /** What the page offers now. */
  public Survey survey() {
    if (isStoppedByBlockedWrite) {
      return Survey.NOTHING;
    }
    return unlessLost(() -> tab.tryCall("survey", null, Survey.class)).orElse(Survey.NOTHING);
  }

  /** What has run since this was last asked. */
  public Coverage.Gain measure() {
    return unlessLost(() -> Optional.of(coverage.take(tab::await))).orElse(Coverage.Gain.NONE);
  }

  /** The text that the page shows. */
  public String words() {
    return unlessLost(() -> tab.tryCall("words", null, String.class)).orElse("");
  }

  /** What is wrong with the user's selectors or script, which only the browser can tell. */
  public Optional<String> problem() {
    return unlessLost(() -> tab.tryCall("problem", null, String.class))
        .filter(text -> !text.isEmpty());
  }

  /** The window as a PNG, with a target marked. */
  public Optional<byte[]> screenshot(@Nullable Target marked) {
    return unlessLost(
        () -> {
          if (marked != null) {
            tab.ask("mark", marked);
          }
          JsonNode picture =
              tab.await(tab.session.send("Page.captureScreenshot", "optimizeForSpeed", true))
                  .result();
          return Optional.ofNullable(picture.path("data").textValue())
              .map(Base64.getDecoder()::decode);
        });
  }

  private <T> Optional<T> unlessLost(Supplier<Optional<T>> question) {
    try {
      return lost ? Optional.empty() : question.get();
    } catch (PageLost e) {
      lost = true;
      return Optional.empty();
    }
  }

  private Outcome outcomeOf(Stepper.Taken taken) {
    Survey page = Objects.requireNonNullElse(taken.settled().survey(), Survey.NOTHING);
    return new Outcome(
        taken.step(),
        faults.take(),
        taken.settled().timerDelay(),
        tab.dialogs.opened(),
        page,
        false);
  }

  private void openStartingPage() {
    opening = true;
    // As from a bookmark, since typing the present address again would keep its scrolling and
    // state.
    DevTools.Reply opened =
        tab.await(
            tab.session.send(
                "Page.navigate",
                "url",
                site.start().toString(),
                "transitionType",
                "auto_bookmark"));
    String error = opened.result().path("errorText").asText();
    if (!error.isEmpty() && !error.endsWith("RESPONSE_CODE_FAILURE")) {
      lost = true;
      throw new Unreachable(
          error.endsWith("ABORTED") && !gate.refused().isEmpty()
              ? "it leads to " + gate.refused()
              : error);
    }
    tab.awaitLoaded();
    tab.traffic.takeReachedServer();
  }

  /** Ends the last walk, in a new tab if the old one is worn out. */
  private void leave(int seed) {
    if (walksInTab > 0 && (lost || walksInTab >= WALKS_PER_TAB || !handOver(seed))) {
      tab.close();
      openTab();
    }
    if (walksInTab++ == 0) {
      tab.install(site, seed);
    }
  }

  private boolean handOver(int seed) {
    try {
      hands.withdraw();
      tab.session.send("Network.clearBrowserCookies");
      tab.session.send(
          "Storage.clearDataForOrigin",
          "origin",
          site.origin(),
          "storageTypes",
          "indexeddb,cache_storage,service_workers,file_systems");
      if (site.start().getRawFragment() != null) {
        tab.ask("stepAside", null);
      }
      return tab.ask(
          "leave", Json.object("seed", seed, "now", site.clock().toEpochMilli(), "fresh", true));
    } catch (PageLost e) {
      return false;
    }
  }

  private void openTab() {
    tab = new Tab(chromium, site, faults, blockedHosts);
    hands = new Hands(tab, site.headed());
    stepper = new Stepper(tab, hands, faults, Pace.FAITHFUL);
    coverage.watch(tab.session);
    // What the last walk's page does while it is unloaded is no part of the next walk.
    tab.session.on(
        "Runtime.executionContextsCleared",
        event -> {
          if (opening) {
            opening = false;
            faults.beginWalk();
            tab.traffic.beginWalk();
          }
        });
    walksInTab = 0;
    lost = false;
  }

  private Outcome lose(Step step, PageLost cause) {
    lost = true;
    if (cause.fault != null) {
      String where = step.target() == null ? "" : " at " + step.target().shape();
      faults.add(cause.fault, cause.getMessage() + where);
    } else {
      obstacles.add(String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
    }
    return new Outcome(step, faults.take(), 0, "", Survey.NOTHING, true);
  }

  @Override
  public void close() throws IOException {
    chromium.close();
  }
}
