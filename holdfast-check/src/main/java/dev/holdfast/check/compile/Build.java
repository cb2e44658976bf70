package dev.holdfast.check.compile;

import dev.holdfast.checkworker.protocol.Compile;
import dev.holdfast.core.Progress;
import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.CompilerRun;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.project.Fingerprint;
import dev.holdfast.core.project.ModuleDeclaration;
import dev.holdfast.core.project.Project;
import dev.holdfast.core.project.SourceSet;
import dev.holdfast.core.project.TestRun;
import dev.holdfast.core.workers.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Compiles some modules, and all that they need, into a folder of Holdfast's own. */
public final class Build implements AutoCloseable {
  private static final String PROCESSOR_LIST =
      "META-INF/services/javax.annotation.processing.Processor";
  private static final int REHEARSALS = 8;

  private final Project project;
  private final List<BuildModule> modules;
  private final Progress progress;
  private final Javac javac;
  private final Path folder;
  private final Map<Path, Unit> byOutput = new HashMap<>();
  private final Map<Path, Jvm> jvms = new ConcurrentHashMap<>();
  private final List<Unit> units = new ArrayList<>();
  private final Set<Unit> inDoubt = new HashSet<>();
  private final Map<Unit, Long> resources = new HashMap<>();
  private Map<Path, Long> libraries = Map.of();
  private long surroundings;

  public Build(Project project, List<BuildModule> modules, Path folder, Progress progress)
      throws IOException {
    this.project = project;
    this.modules = modules;
    this.folder = folder;
    this.progress = progress;
    javac = new Javac(project.root(), folder);
    for (BuildModule module : modules) {
      include(module.main().outputs());
      include(module.test().outputs());
      for (TestRun run : module.listTestRuns()) {
        include(run.testClassDirectories());
        include(run.classPath());
      }
    }
    doubtOtherFiles();
  }

  /** Adds the units behind these paths, each after those that it needs. */
  private void include(List<Path> paths) throws IOException {
    for (BuildModule module : project.modules()) {
      for (SourceSet set : module.sourceSets()) {
        if (set.outputs().stream()
            .anyMatch(path -> paths.contains(path) && !byOutput.containsKey(path))) {
          Unit unit = new Unit(module, set, folder.resolve(folderName(module, set)));
          set.outputs().forEach(output -> byOutput.put(output, unit));
          include(set.classPath());
          include(listProcessorPaths(set));
          units.add(unit);
        }
      }
    }
  }

  private String folderName(BuildModule module, SourceSet set) {
    String place = project.root().relativize(module.folder()).toString();
    return place.isEmpty() ? set.name() : set.name() + "@" + place.replaceAll("[/\\\\:]", "+");
  }

  /** Notes that some file other than a source may have changed. A processor could be reading it. */
  public void doubtOtherFiles() {
    inDoubt.addAll(units);
  }

  /**
   * Makes the class folders what a clean build would make them.
   *
   * @param drafts text to compile in place of what some source files hold
   */
  public void update(Map<Path, String> drafts) throws IOException, CompileErrors {
    Map<Path, Long> now = readLibraries();
    if (!now.equals(libraries)) {
      // It keeps the old jars open.
      javac.close();
      libraries = now;
    }
    Fingerprint around = new Fingerprint().add(libraries.toString());
    for (Unit unit : units) {
      long copied = unit.copyResources();
      if (!Objects.equals(resources.put(unit, copied), copied)) {
        inDoubt.addAll(units.subList(units.indexOf(unit), units.size()));
      }
      new UnitCompilation(this, unit, drafts).run(setupOf(unit), inDoubt.contains(unit));
      inDoubt.remove(unit);
      around.add(Long.toString(copied));
      if (unit.state.hasUnknownInputs) {
        around.addFiles(
            List.of(new FileSet(unit.classFolder(), List.of(), List.of("**/*.class"), null)));
      }
    }
    surroundings = around.value();
  }

  /** A fingerprint of all on the class paths that is not one of the project's classes. */
  public long surroundings() {
    return surroundings;
  }

  private Map<Path, Long> readLibraries() throws IOException {
    Map<Path, Long> found = new TreeMap<>();
    for (Unit unit : units) {
      SourceSet set = unit.set();
      List<List<Path>> allPaths =
          new ArrayList<>(List.of(set.classPath(), listProcessorPaths(set)));
      unit.module().listTestRuns().forEach(run -> allPaths.add(run.classPath()));
      for (List<Path> paths : allPaths) {
        for (Path library : paths) {
          if (!byOutput.containsKey(library) && !found.containsKey(library)) {
            found.put(library, new Fingerprint().addFiles(List.of(FileSet.of(library))).value());
          }
        }
      }
    }
    return found;
  }

  private long setupOf(Unit unit) throws IOException {
    SourceSet set = unit.set();
    Fingerprint setup = new Fingerprint().add(set.toString());
    for (CompilerRun run : set.compilerRuns()) {
      Jvm jvm = getJvm(run.javaHome());
      setup.add(jvm.toString()).addFiles(List.of(FileSet.of(jvm.home().resolve("release"))));
    }
    List<Path> processorPath = listProcessorPaths(set);
    Stream.concat(set.classPath().stream(), processorPath.stream())
        .forEach(path -> setup.add(String.valueOf(libraries.get(path))));
    for (Unit dependency : unitsOn(set.classPath())) {
      setup.addFiles(
          List.of(FileSet.of(dependency.classFolder().resolve(ModuleDeclaration.CLASS_FILE))));
    }
    for (Unit processor :
        unitsOn(processorPath.isEmpty() ? processorsOnClassPath(set) : processorPath)) {
      setup.add(processor.classes().toString()).add(String.valueOf(resources.get(processor)));
    }
    if (Stream.concat(set.classPath().stream(), processorPath.stream())
        .anyMatch(jar -> jar.toString().contains("lombok"))) {
      setup.addFiles(lombokSettings(set));
    }
    return setup.value();
  }

  private static List<Path> listProcessorPaths(SourceSet set) {
    return set.compilerRuns().stream().flatMap(run -> run.processorPath().stream()).toList();
  }

  /** A processor that is found on the class path can run any of the code there. */
  private List<Path> processorsOnClassPath(SourceSet set) {
    boolean found =
        set.compilerOptions().contains("-processor")
            || unitsOn(set.classPath()).stream()
                .anyMatch(unit -> Files.exists(unit.classFolder().resolve(PROCESSOR_LIST)));
    return found ? set.classPath() : List.of();
  }

  private static List<FileSet> lombokSettings(SourceSet set) {
    List<FileSet> files = new ArrayList<>();
    for (FileSet sources : set.sources()) {
      files.add(FileSet.of(sources.root(), "**/lombok.config"));
      for (Path above = sources.root().getParent(); above != null; above = above.getParent()) {
        files.add(FileSet.of(above.resolve("lombok.config")));
      }
    }
    return files;
  }

  Compile.Done javac(Unit unit, CompilerRun run, Compile request) throws IOException {
    progress.show("Compiling " + request.sources.size() + " files of " + unit.module().name());
    return javac.run(getJvm(run.javaHome()), request);
  }

  public Project project() {
    return project;
  }

  /** The modules whose tests are to run. */
  public List<BuildModule> modules() {
    return modules;
  }

  /** Each after those that it needs. */
  public List<Unit> units() {
    return units;
  }

  public Unit testsOf(BuildModule module) {
    return unitsOn(module.test().outputs()).get(0);
  }

  public Unit getMainUnit(BuildModule module) {
    return unitsOn(module.main().outputs()).get(0);
  }

  public List<Unit> unitsOn(List<Path> classPath) {
    return classPath.stream().map(byOutput::get).filter(Objects::nonNull).distinct().toList();
  }

  /** The class path, with Holdfast's class folders in place of the build tool's. */
  public List<Path> located(List<Path> classPath) {
    return classPath.stream()
        .map(path -> byOutput.containsKey(path) ? byOutput.get(path).classFolder() : path)
        .distinct()
        .toList();
  }

  public Jvm getJvm(Path javaHome) {
    return jvms.computeIfAbsent(javaHome, Jvm::of);
  }

  public Path folder() {
    return folder;
  }

  /** Uses a pause to save what has been compiled, and to have a fit compiler ready. */
  public void rest() throws IOException {
    save();
    if (javac.isWornOut()) {
      javac.close();
    }
    if (!javac.isRunning()) {
      for (Unit unit : units) {
        new UnitCompilation(this, unit, Map.of()).rehearse(Math.max(1, REHEARSALS / units.size()));
      }
    }
  }

  private void save() throws IOException {
    for (Unit unit : units) {
      unit.save();
    }
  }

  @Override
  public void close() throws IOException {
    javac.close();
    save();
  }
}
