package dev.holdfast.walk.web;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.Interrupts;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.facts.Facts;
import dev.holdfast.core.findings.Finding;
import dev.holdfast.core.findings.FindingsReport;
import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.walk.Budget;
import dev.holdfast.walk.FindingFiles;
import dev.holdfast.walk.browser.BrowserClosed;
import dev.holdfast.walk.model.Fault;
import dev.holdfast.walk.model.Walk;
import dev.holdfast.walk.page.Driver;
import dev.holdfast.walk.page.Pace;
import dev.holdfast.walk.page.Site;
import dev.holdfast.walk.page.Unreachable;
import dev.holdfast.walk.search.Search;
import dev.holdfast.walk.search.Seeds;
import dev.holdfast.walk.search.Triage;
import dev.holdfast.worker.walk.Dice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of the walker on a site: the search, and the files that it leaves. */
public final class WebWalk {
  static final String SERVER_DOWN = "the server stopped answering";
  private static final String SEEDS_KIND = "walk-seeds";

  private final WebOptions options;
  private final Site site;
  private final WorkFolder work;
  private final Progress progress;
  private final List<Finding> findings = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> inconclusiveReasons = new ArrayList<>();
  private @Nullable Changes changes;
  private boolean fresh;
  private boolean verbose;

  public WebWalk(String url, WebOptions options, Settings settings, Progress progress) {
    this.options = options;
    this.progress = progress;
    site = options.site(url, settings, null);
    work = WorkFolder.in(settings.folder());
  }

  /** Keeps near the code that differs from a git revision. */
  public void since(String revision) throws IOException {
    changes = Changes.since(revision, site.folder());
  }

  /** Leaves aside the walks that earlier runs kept. */
  public void ignoreSeeds() {
    fresh = true;
  }

  public void listSteps() {
    verbose = true;
  }

  public Site site() {
    return site;
  }

  public FindingsReport run(Budget budget, long seed) throws IOException {
    Path seedFile =
        work.folder("walk")
            .resolve(
                "seeds-"
                    + HexFormat.of().toHexDigits(site.start().toString().hashCode())
                    + ".json");
    Seeds seeds = readSeeds(seedFile);
    options.prompt().setWaitListener(budget::excludeTime);
    try (Driver driver = new Driver(site);
        Interrupts ignored = Interrupts.run(budget::stop)) {
      open(driver);
      progress.say(
          "Walking "
              + site.start()
              + (site.consent().isAllowed(site.origin())
                  ? ". It presses every button, so the server's own data will change."
                  : ". Requests that change the server's data need your consent."));
      Triage triage = new Triage(driver, budget, this::save);
      Search search =
          new Search(
              driver,
              budget,
              new Dice(seed),
              triage,
              changes == null ? function -> false : changes::touch);
      if (verbose) {
        search.logTo(progress::say);
      }
      try {
        // A set-up that needs a blocked request would fail in every walk.
        if (!driver.isStoppedByBlockedWrite()) {
          search.run(
              walksToRepeat(seeds, driver),
              () ->
                  progress.show(
                      "Steps: "
                          + budget.steps()
                          + ", views: "
                          + search.views()
                          + ", findings: "
                          + findings.size()));
        }
      } catch (BrowserClosed e) {
        inconclusiveReasons.add("The walk ended early, since the browser was closed. Walk again.");
      } catch (Unreachable e) {
        Fault gone =
            Fault.of(
                Fault.Type.CRASH, SERVER_DOWN + " (" + e.getMessage() + ")", List.of(), List.of());
        save(new Triage.Confirmed(gone, search.latestWalk(), Optional.empty()));
        notes.add("The walk ended early. Its last steps are saved, neither shrunk nor confirmed.");
      }
      options.saveReplies(site);
      String start = site.start().toString();
      new Facts(work).add(search.atlas().facts(start, findings).mapText(site.mask()), start);
      // Last, or what only looks like a secret in a script's code would be masked in the facts too.
      ReplayFile.write(seedFile, SEEDS_KIND, search.seeds().mask(site.mask()).before(seeds));
      return report(driver, search, triage, budget);
    } catch (BrowserClosed e) {
      throw e.asBadInput();
    }
  }

  /** Fails early if the page or the user's rules for it are at fault. */
  private void open(Driver driver) {
    try {
      driver.restart(0, Pace.FAITHFUL, false);
    } catch (Unreachable e) {
      throw e.asBadInput(site.start());
    }
    Optional<String> problem = driver.problem();
    if (problem.isPresent()) {
      throw new BadInput(
          problem.get() + ".",
          "Correct it, under [walk] in " + Settings.FILE_NAME + " or in the script named there.");
    }
  }

  private List<Walk> walksToRepeat(Seeds seeds, Driver driver) {
    if (fresh || changes == null) {
      return fresh ? List.of() : seeds.walks();
    }
    driver.measure(); // Reads the starting page's scripts.
    return seeds.reaching(driver.coverage().scripts(), changes::touch);
  }

  private Seeds readSeeds(Path file) {
    try {
      return Files.exists(file) ? ReplayFile.read(file).body(Seeds.class) : Seeds.NONE;
    } catch (BadInput unreadable) {
      notes.add("The walks kept in " + file + " could not be read, and were replaced.");
      return Seeds.NONE;
    }
  }

  private void save(Triage.Confirmed confirmed) {
    Fault fault = confirmed.fault();
    Walk walk = confirmed.walk().maskTargets(site.mask());
    WebFinding finding =
        new WebFinding(
            site.start().toString(), site.clock().toString(), walk.seed(), fault, walk.steps());
    String identity = fault.type() + fault.gist() + fault.stack().stream().findFirst().orElse("");
    Path replay = FindingFiles.pathFor(work, fault.gist(), identity, ".json");
    Path picture = FindingFiles.pathFor(work, fault.gist(), identity, ".png");
    ReplayFile.write(replay, WebFinding.KIND, finding);
    confirmed.screenshot().ifPresent(png -> AtomicFiles.write(picture, png));
    findings.add(
        new Finding(
            fault.describe(),
            finding.instructions(),
            replay,
            confirmed.screenshot().isPresent() ? picture : null));
  }

  private FindingsReport report(Driver driver, Search search, Triage triage, Budget budget) {
    if (!driver.blockedHosts().isEmpty()) {
      notes.add(
          "Requests to "
              + String.join(", ", driver.blockedHosts())
              + " were blocked. If the page needs a host, name it with --allow-host.");
    }
    driver.obstacles().stream()
        .limit(3)
        .forEach(why -> notes.add("A walk could not go on: " + why + "."));
    if (changes != null && !search.reachedChangedCode()) {
      notes.add("No walk reached JavaScript that has changed.");
    }
    for (Fault fault : triage.unconfirmed()) {
      inconclusiveReasons.add(
          "Seen, but not again on a repeat (a reset command may help): " + fault.describe());
    }
    inconclusiveReasons.addAll(BlockedRequests.listReasons(site, driver));
    if (!driver.hasTakenStep() && findings.isEmpty() && inconclusiveReasons.isEmpty()) {
      inconclusiveReasons.add(
          "No step could be taken. Check the address, --budget, and within and paths under [walk].");
    }
    Map<String, Long> summary = new LinkedHashMap<>();
    summary.put("findings", (long) findings.size());
    summary.put("unconfirmed", (long) triage.unconfirmed().size());
    summary.put("blockedRequests", BlockedRequests.countWrites(site));
    summary.put("steps", budget.steps());
    summary.put("walks", search.walks());
    summary.put("views", (long) search.views());
    summary.put("scriptCharacters", driver.coverage().characters());
    summary.put("scriptCharactersRun", driver.coverage().coveredCharacters());
    return new FindingsReport(summary, findings, notes, inconclusiveReasons);
  }
}
