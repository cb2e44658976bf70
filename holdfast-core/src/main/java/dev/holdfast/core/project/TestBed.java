package dev.holdfast.core.project;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.worker.protocol.BuildSettings;
import dev.holdfast.worker.protocol.Framework;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A module as a home for written tests: where they go, and what its build will give them. */
public final class TestBed {
  /** Holdfast runs tests with a launcher and engines of its own. */
  private static final String LAUNCHING_JAR = "junit-(platform|jupiter|vintage)-.*";

  private final Project project;
  private final BuildTool tool;
  private final BuildModule module;
  private final Map<String, Path> classes;
  private final Set<String> testClasses;

  TestBed(Project project, BuildTool tool, BuildModule module) throws IOException {
    this.project = project;
    this.tool = tool;
    this.module = module;
    classes = module.main().classes();
    testClasses = module.test().classes().keySet();
  }

  public BuildModule module() {
    return module;
  }

  public Path sources() {
    return firstHandWritten(module.test().sources(), "src/test/java");
  }

  public Path resources() {
    return firstHandWritten(module.test().resources(), "src/test/resources");
  }

  public Path buildFile() {
    Path kotlin = module.folder().resolve(tool.buildFile + ".kts");
    return Files.exists(kotlin) ? kotlin : module.folder().resolve(tool.buildFile);
  }

  /** Whether the class is in one of the module's main source files. */
  public boolean declares(String className) {
    return classes.containsKey(className.replaceFirst("(?<=[^.])\\$.*", ""));
  }

  /** What the tests compile against, less the module's own test classes. */
  public List<Path> compilePath() {
    return built(module.test().classPath());
  }

  /** What the tests run with, less the module's own test classes. */
  public List<Path> runPath() {
    List<Path> path = new ArrayList<>(built(module.tests().classPath()));
    path.removeIf(entry -> String.valueOf(entry.getFileName()).matches(LAUNCHING_JAR));
    path.removeAll(testOutputs());
    return path;
  }

  /** What the tests run with, the module's JUnit included. */
  public List<Path> getFullRunPath(TestRun run) {
    return built(run.classPath());
  }

  public List<Path> getProcessorPath() {
    return built(module.test().processorPath());
  }

  public TestJvm getTestJvm() {
    return getTestJvm(module.tests());
  }

  public TestJvm getTestJvm(TestRun run) {
    return new TestJvm(run, project.root());
  }

  /** The default run, and the further ones that search the same test classes. */
  private List<TestRun> listTestRuns() {
    return module.listTestRuns().stream()
        .filter(
            run ->
                run.equals(module.tests())
                    || !Collections.disjoint(run.testClassDirectories(), testOutputs()))
        .toList();
  }

  /** The runs that would include any of these classes, or else the default run. */
  public List<TestRun> findRunsOf(Collection<String> classNames, Framework framework) {
    List<TestRun> runs =
        listTestRuns().stream()
            .filter(
                run ->
                    classNames.stream()
                        .anyMatch(name -> UnrunTests.findObstacle(run, framework, name).isEmpty()))
            .toList();
    return runs.isEmpty() ? List.of(module.tests()) : runs;
  }

  /** The settings that tests may rely on, because every run that is not skipped has them. */
  public BuildSettings getPortableSettings(Rules rules) {
    return BuildSettings.intersect(
        listTestRuns().stream()
            .filter(run -> run.equals(module.tests()) || !run.excludes().contains("**"))
            .map(run -> getTestJvm(run).getPortableSettings(rules))
            .toList());
  }

  /** Present if the run patches the tests into the module that they test. */
  public Optional<ModulePath> findModulePath(TestRun run, int javaFeature) throws IOException {
    return run.usesModulePath() && javaFeature > 8
        ? ModulePath.resolveCompiled(
            module.main().outputFolders().get(0), getFullRunPath(run), javaFeature)
        : Optional.empty();
  }

  public TestResources getResources() {
    return new TestResources(module);
  }

  /** The test sources that the module's settings name: extensions, orderers and providers. */
  public List<Path> findRegisteredTestSources() throws IOException {
    String settings =
        getResources().readRegistrations() + String.join("\n", module.tests().jvmOptions());
    Map<String, Path> sources = module.test().classes();
    sources.keySet().retainAll(new HashSet<>(List.of(settings.split("\\$[\\w$]*|[^\\w.]+"))));
    return List.copyOf(sources.values());
  }

  public List<Path> testOutputs() {
    return module.test().outputFolders();
  }

  public boolean has(TestLibrary library) {
    return module.testsUse(library.jarName);
  }

  /** The lines to add to {@link #buildFile}. */
  public List<String> linesFor(TestLibrary library) {
    return library.linesFor(tool);
  }

  /** What would keep the build from running these test classes, or has cost them tests. */
  public List<String> warningsAbout(List<String> classNames, Framework framework) {
    List<String> warnings = new ArrayList<>();
    for (String className : classNames) {
      List<Optional<String>> obstacles =
          listTestRuns().stream()
              .map(run -> UnrunTests.findObstacle(run, framework, className))
              .toList();
      if (obstacles.stream().allMatch(Optional::isPresent)) {
        warnings.add(
            "The build of %s will not run %s: %s."
                .formatted(module.name(), className, obstacles.get(0).orElseThrow()));
        break;
      }
    }
    for (String agent : getTestJvm().getOmittedAgents()) {
      warnings.add(
          "The tests of %s were verified without its Java agent %s: run the build to confirm them."
              .formatted(module.name(), agent));
    }
    module
        .test()
        .sourceLevel()
        .filter(level -> level < 8)
        .ifPresent(
            level ->
                warnings.add(
                    "The tests of %s are compiled as Java %d: raise that to 8."
                        .formatted(module.name(), level)));
    if (!has(TestLibrary.JUNIT5) && module.testsUse("junit-4\\.(\\d|1[0-2])\\D.*")) {
      warnings.add(
          "The JUnit of %s has no assertThrows: move to 4.13 to pin exceptions too."
              .formatted(module.name()));
    }
    if (!has(TestLibrary.RUNTIME) && module.testsUse("holdfast-runtime-.*")) {
      warnings.add(
          "The holdfast-runtime of %s is another release's: run `holdfast init --runtime`, and change its version to %s."
              .formatted(module.name(), TestLibrary.RUNTIME.version));
    }
    if (module.testsUse("mockito-(all|core)-1\\..*")) {
      warnings.add(
          "The Mockito of %s is too old for tests with stubs: replace it with mockito-core %s."
              .formatted(module.name(), TestLibrary.MOCKITO.version));
    }
    if (module.testsUse("testng-\\d.*") && !module.testsUse("testng-engine-.*")) {
      warnings.add(
          "%s has TestNG, whose tests its build will pass over once it has JUnit 5: add org.junit.support:testng-engine too."
              .formatted(module.name()));
    }
    if (module.testsUse("junit-jupiter-api-5\\.[0-7]\\..*")) {
      warnings.add(
          "The JUnit of %s has no assertThrowsExactly: move to 5.8 to pin exceptions too."
              .formatted(module.name()));
    }
    return warnings;
  }

  /** The main source files that are not generated, by class. */
  Map<String, Path> handWrittenClasses() {
    Map<String, Path> own = new TreeMap<>(classes);
    own.values().removeIf(file -> ProjectReader.isGenerated(file, project));
    return own;
  }

  Set<String> testClasses() {
    return testClasses;
  }

  /** Whether a source was saved after the last class was compiled. */
  boolean needsCompiling() throws IOException {
    long compiled = 0;
    for (Path folder : module.main().outputFolders()) {
      compiled = Math.max(compiled, lastSaved(FileSet.of(folder, "**/*.class").files()));
    }
    return lastSaved(handWrittenClasses().values()) > compiled
        || (compiled == 0 && !classes.isEmpty());
  }

  private static long lastSaved(Collection<Path> files) {
    return files.stream().mapToLong(file -> file.toFile().lastModified()).max().orElse(0);
  }

  private Path firstHandWritten(List<FileSet> sets, String usual) {
    List<Path> roots =
        sets.stream()
            .filter(set -> set.target() == null && !ProjectReader.isGenerated(set.root(), project))
            .map(FileSet::root)
            .toList();
    Path fallback = module.folder().resolve(usual);
    return roots.isEmpty() || roots.contains(fallback) ? fallback : roots.get(0);
  }

  /** A module's jar may be unbuilt or old, so its folders stand for it. */
  private List<Path> built(List<Path> path) {
    Map<Path, List<Path>> folders = new HashMap<>();
    project.modules().stream()
        .flatMap(each -> each.sourceSets().stream())
        .forEach(set -> set.outputs().forEach(output -> folders.put(output, set.outputFolders())));
    return path.stream()
        .flatMap(entry -> folders.getOrDefault(entry, List.of(entry)).stream())
        .distinct()
        .toList();
  }
}
