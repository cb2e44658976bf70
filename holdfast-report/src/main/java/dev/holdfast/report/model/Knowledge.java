package dev.holdfast.report.model;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.facts.Facts;
import dev.holdfast.core.facts.TestFacts;
import dev.holdfast.core.facts.TestTraces;
import dev.holdfast.core.facts.WalkFacts;
import dev.holdfast.core.facts.WalkTrace;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.write.Conflict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The facts that the commands have left in a project, with secrets replaced. */
public final class Knowledge {
  final WorkFolder work;
  final Path project;
  final Masker masker;
  final Rules rules;

  /** Newest first. */
  final List<TestFacts> runs = new ArrayList<>();

  final List<WalkTrace> walkTraces;
  final TestTraces testTraces;

  private final Verdicts check;
  private final Verdicts golden;
  private final List<WalkFacts> walks;
  private final List<String> warnings = new ArrayList<>();

  public Knowledge(Settings settings) throws IOException {
    project = settings.folder();
    if (!Files.isDirectory(project.resolve(WorkFolder.NAME))) {
      throw nothingKnown();
    }
    work = WorkFolder.in(project);
    masker = new Masker(SecretMasker.of(settings));
    rules = settings.rules(List.of(), List.of());
    Facts facts = new Facts(work);
    facts.all(TestFacts.class, warnings::add).forEach(run -> runs.add(0, run));
    check = Verdicts.read(facts.verdictsOf("check"), masker, warnings::add);
    golden = Verdicts.read(facts.verdictsOf("golden"), masker, warnings::add);
    walks =
        facts.all(WalkFacts.class, warnings::add).stream()
            .map(walk -> walk.mapText(masker::text))
            .toList();
    walkTraces = facts.all(WalkTrace.class, warnings::add);
    testTraces =
        facts.all(TestTraces.class, warnings::add).stream()
            .findAny()
            .orElse(new TestTraces(0, List.of(), List.of(), List.of()));
    if (runs.isEmpty()
        && walks.isEmpty()
        && walkTraces.isEmpty()
        && check.time() == 0
        && golden.time() == 0) {
      throw nothingKnown();
    }
  }

  public Path project() {
    return project;
  }

  public Verdicts check() {
    return check;
  }

  public Verdicts golden() {
    return golden;
  }

  public List<WalkFacts> walks() {
    return walks;
  }

  /** What had to be left out, and why. */
  public List<String> warnings() {
    return warnings;
  }

  public List<Dropped> drops() {
    return latestDrops().stream()
        .map(
            drop ->
                new Dropped(
                    drop.method(),
                    drop.reason().cause,
                    drop.reason().remedy,
                    masker.text(drop.detail())))
        .toList();
  }

  /** Calls that ended otherwise than their tests expect, unless a check has been run since. */
  public List<Conflict> conflicts() {
    return runs.stream()
        .filter(run -> run.time() > check.time())
        .limit(1)
        .flatMap(run -> run.conflicts().stream())
        .map(
            each ->
                new Conflict(
                    each.test(),
                    masker.source(each.call()),
                    masker.source(each.pinned()),
                    masker.source(each.now())))
        .toList();
  }

  /** Where the commands found the program's classes, the most telling first. */
  List<Path> classPath() {
    return Stream.of(
            runs.stream().map(TestFacts::classPath),
            walkTraces.stream().map(WalkTrace::classPath),
            Stream.of(testTraces.classPath()))
        .flatMap(paths -> paths.flatMap(List::stream))
        .distinct()
        .map(this::resolveStoredPath)
        .filter(Files::exists)
        .toList();
  }

  /** Facts hold absolute paths, and the project may have moved since they were stored. */
  Path resolveStoredPath(String storedPath) {
    Path path = Path.of(storedPath);
    for (int start = 0; !Files.exists(path) && start < path.getNameCount(); start++) {
      Path moved = project.resolve(path.subpath(start, path.getNameCount()));
      if (Files.exists(moved)) {
        return moved;
      }
    }
    return path;
  }

  void warn(String text) {
    warnings.add(text);
  }

  /** For each class, those of the newest recorded run and of the newest search. */
  private Set<TestFacts.Drop> latestDrops() {
    Set<TestFacts.Drop> found = new LinkedHashSet<>();
    Set<String> recorded = new HashSet<>();
    Set<String> searched = new HashSet<>();
    for (TestFacts run : runs) {
      Set<String> settled =
          run.reachedByProgram().stream().findAny().isPresent() ? recorded : searched;
      run.drops().stream()
          .filter(drop -> !settled.contains(drop.method().replaceFirst("[# ].*", "")))
          .forEach(found::add);
      settled.addAll(run.checksums().keySet());
    }
    return found;
  }

  private BadInput nothingKnown() {
    return new BadInput(
        String.join("\n", warnings)
            + (warnings.isEmpty() ? "" : "\n")
            + "There is nothing to report on in "
            + project
            + ".",
        "Run record, explore, check, golden or walk there first.");
  }
}
