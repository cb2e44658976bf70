package dev.holdfast.check.compile;

import dev.holdfast.checkworker.protocol.Compile;
import dev.holdfast.core.project.CompilerRun;
import dev.holdfast.core.project.Fingerprint;
import dev.holdfast.core.project.ModuleDeclaration;
import dev.holdfast.worker.guard.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Brings one unit up to date, once: what changed, then whatever that can sway. */
final class UnitCompilation {
  private final Build build;
  private final Unit unit;
  private final Map<Path, String> drafts;
  private final List<CompilerRun> runs;
  private final List<Unit> inSight = new ArrayList<>();
  private final Map<String, Long> sources = new TreeMap<>();

  UnitCompilation(Build build, Unit unit, Map<Path, String> drafts) throws IOException {
    this.build = build;
    this.unit = unit;
    this.drafts = drafts;
    inSight.add(unit);
    inSight.addAll(build.unitsOn(unit.set().classPath()));
    runs = unit.set().compilerRuns();
    for (Path file : unit.listSourceFiles()) {
      sources.put(file.toString(), fingerprint(file));
    }
  }

  /**
   * Compiles what has to be.
   *
   * @param unknownInputsChanged whether a file that a processor could read may have changed
   */
  void run(long setup, boolean unknownInputsChanged) throws IOException, CompileErrors {
    UnitState state = unit.state;
    Set<String> deleted = select(state.sources.keySet(), source -> !sources.containsKey(source));
    Set<String> batch =
        select(
            sources.keySet(),
            source -> !Objects.equals(sources.get(source), state.sources.get(source)));
    Map<String, Long> api = apiInSight();
    boolean changed = !deleted.isEmpty() || !batch.isEmpty() || !api.equals(state.apiSeen);
    if (state.setup != setup || (state.hasUnknownInputs && (changed || unknownInputsChanged))) {
      compileAll(setup);
    } else if (changed && !(isIncremental() && compileChanges(batch, deleted))) {
      compileAll(setup);
    }
  }

  /** Several runs write over each other's output, and a module declaration rules every file. */
  private boolean isIncremental() {
    return runs.size() == 1
        && runs.get(0).outputSubdirectory().isEmpty()
        && listModuleDeclarations().stream()
            .allMatch(
                source -> Objects.equals(sources.get(source), unit.state.sources.get(source)));
  }

  private Set<String> listModuleDeclarations() {
    return Stream.concat(sources.keySet().stream(), unit.state.sources.keySet().stream())
        .filter(source -> source.endsWith(ModuleDeclaration.SOURCE_FILE))
        .collect(Collectors.toSet());
  }

  private void compileAll(long setup) throws IOException, CompileErrors {
    unit.clear();
    // Processors read resources from the class folder.
    unit.copyResources();
    for (CompilerRun run : runs) {
      Set<String> batch =
          run.listSourceFiles().stream()
              .map(Path::toString)
              .filter(sources::containsKey)
              .collect(Collectors.toSet());
      unit.state.hasUnknownInputs |= !compile(run, batch, true);
    }
    unit.state.setup = setup;
    unit.state.apiSeen = apiInSight();
  }

  /** Returns false if the whole unit has to be compiled instead. */
  private boolean compileChanges(Set<String> batch, Set<String> deleted)
      throws IOException, CompileErrors {
    // Only with the declaration does javac check that each exported package still exists.
    batch.addAll(listModuleDeclarations());
    try {
      return compileSome(batch, deleted);
    } catch (CompileErrors errors) {
      // The missing class may be in an excluded source, which a whole compilation finds.
      if (runs.get(0).sources().stream()
          .allMatch(files -> files.includes().isEmpty() && files.excludes().isEmpty())) {
        throw errors;
      }
      return false;
    }
  }

  /** Returns false if a processor has come into play, which needs to see the whole unit. */
  private boolean compileSome(Set<String> batch, Set<String> deleted)
      throws IOException, CompileErrors {
    unit.forget(deleted);
    // The classes of a source that is yet to be compiled count as they were, until it has been.
    Map<String, Long> assumed = apiInSight();
    if (deleted.isEmpty() && !batch.isEmpty()) {
      unit.state.apiSeen.forEach(assumed::putIfAbsent);
    }
    batch.addAll(dependents(unit.state.apiSeen, assumed, batch));
    while (true) {
      if (!compile(runs.get(0), batch, false)) {
        return false;
      }
      Map<String, Long> now = apiInSight();
      if (!batch.addAll(dependents(assumed, now, batch))) {
        unit.state.apiSeen = now;
        return true;
      }
      assumed = now;
    }
  }

  private Set<String> dependents(
      Map<String, Long> before, Map<String, Long> after, Set<String> batch) throws IOException {
    Set<String> changed =
        Stream.concat(before.keySet().stream(), after.keySet().stream())
            .filter(name -> !Objects.equals(before.get(name), after.get(name)))
            .collect(Collectors.toSet());
    Set<String> others = select(sources.keySet(), source -> !batch.contains(source));
    return Dependents.of(changed, inSight, others, unit.set().encoding());
  }

  /** Returns whether the output follows from the batch alone. */
  private boolean compile(CompilerRun run, Set<String> batch, boolean isWhole)
      throws IOException, CompileErrors {
    if (batch.isEmpty()) {
      return true;
    }
    // Classes for another release, under META-INF/versions, are not loaded from a directory.
    boolean writesLoadedClasses = run.outputSubdirectory().isEmpty();
    unit.forget(writesLoadedClasses ? batch : Set.of());
    Path output = Files.createDirectories(unit.classFolder().resolve(run.outputSubdirectory()));
    Compile.Done done = runJavac(run, batch, output, isWhole);
    boolean followsFromBatch =
        !done.processed && sources.keySet().containsAll(done.classes.values());
    if (!writesLoadedClasses) {
      done.classes.clear();
    }
    if (!done.succeeded) {
      for (String name : done.classes.keySet()) {
        Files.deleteIfExists(unit.classFile(name));
      }
      if (!followsFromBatch) {
        unit.state.setup = 0;
      }
      throw new CompileErrors(unit, done.messages);
    }
    for (Map.Entry<String, String> written : done.classes.entrySet()) {
      CompiledClass twin = unit.classes().get(written.getKey());
      // Only when it sees both files does javac report a duplicate class.
      followsFromBatch &= twin == null;
      unit.add(written.getKey(), written.getValue());
    }
    for (String source : batch) {
      // If it was saved again meanwhile, there is no knowing which text javac read.
      long read = Objects.requireNonNull(sources.get(source));
      unit.state.sources.put(source, fingerprint(Path.of(source)) == read ? read : 0);
    }
    return followsFromBatch;
  }

  /** Compiles a few sources and throws the result away, so that the first save finds javac warm. */
  void rehearse(int count) throws IOException {
    Path scratch = Files.createDirectories(unit.folder().resolve("rehearsal"));
    List<String> all = List.copyOf(sources.keySet());
    boolean isRehearsable = isIncremental() && !unit.state.hasUnknownInputs;
    for (int i = 0; i < Math.min(count, all.size()) && isRehearsable; i++) {
      String source = all.get(i * all.size() / Math.min(count, all.size()));
      runJavac(runs.get(0), List.of(source), scratch, false);
    }
    FileTrees.delete(scratch);
  }

  private Compile.Done runJavac(
      CompilerRun run, Collection<String> batch, Path output, boolean isWhole) throws IOException {
    return build.javac(
        unit, run, new CompileRequests(build, unit, run, drafts).create(batch, output, isWhole));
  }

  private Map<String, Long> apiInSight() {
    Map<String, Long> api = new HashMap<>();
    for (Unit each : inSight) {
      each.classes().forEach((name, compiled) -> api.putIfAbsent(name, compiled.api()));
    }
    api.values().removeIf(fingerprint -> fingerprint == 0);
    return api;
  }

  private long fingerprint(Path source) throws IOException {
    String draft = drafts.get(source);
    return draft == null ? Fingerprint.of(source) : new Fingerprint().add(draft).value();
  }

  private static Set<String> select(Set<String> sources, Predicate<String> test) {
    return sources.stream().filter(test).collect(Collectors.toCollection(HashSet::new));
  }
}
