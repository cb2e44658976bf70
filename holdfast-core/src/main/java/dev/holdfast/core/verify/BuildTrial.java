package dev.holdfast.core.verify;

import dev.holdfast.core.project.ModulePath;
import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.project.TestJvm;
import dev.holdfast.core.project.TestLibrary;
import dev.holdfast.core.project.TestRun;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.worker.protocol.BuildSettings;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.verify.BuildRunTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the run that reproduces the user's build: its JVM, class path, settings and JUnit. */
final class BuildTrial {
  private static final Pattern ATTACHES =
      Pattern.compile("dev\\.holdfast\\.runtime/(Tape|Disk)\\b");

  /** A static initializer that reads input or files has to run inside its test. */
  private static final Pattern FEEDS_INITIALIZER =
      Pattern.compile("dev\\.holdfast\\.runtime/Disk\\b|\\)\\.input\\(");

  private final Installation installation;
  private final TestTarget target;
  private final List<Path> testPath;

  /**
   * @param testPath the test classes and the resources
   */
  BuildTrial(Installation installation, TestTarget target, List<Path> testPath) {
    this.installation = installation;
    this.target = target;
    this.testPath = testPath;
  }

  /**
   * One assignment for each of the build's runs that would include the tests.
   *
   * @param testsById the tests on trial. The other tests of their classes run too
   */
  List<Assignment> assign(Map<String, Candidate> testsById) throws IOException {
    TestBed bed = target.bed();
    if (bed == null) {
      Jvm jvm = target.program().jvm();
      return List.of(
          createAssignment(
              createTask(testsById),
              jvm,
              target.getJvmOptions(jvm),
              listClassPath(null),
              new BuildSettings()));
    }
    Set<String> classNames = new TreeSet<>();
    testsById.keySet().forEach(id -> classNames.add(id.substring(0, id.indexOf('#'))));
    List<Assignment> assignments = new ArrayList<>();
    for (TestRun run : bed.findRunsOf(classNames, target.framework())) {
      assignments.add(assignRun(bed, run, testsById));
    }
    return assignments;
  }

  private Assignment assignRun(TestBed bed, TestRun run, Map<String, Candidate> testsById)
      throws IOException {
    Jvm jvm = Jvm.of(run.javaHome());
    TestJvm testJvm = bed.getTestJvm(run);
    BuildRunTask task = createTask(testsById);
    task.workingDirectory = run.workingFolder().toString();
    task.attachesAtStart = testJvm.hasTapeAgent();
    task.hidesMessages = testJvm.hasSecrets(target.rules());
    List<String> options = new ArrayList<>(testJvm.getWorkerOptions(jvm.feature()));
    options.addAll(testJvm.getBuildOnlyOptions());
    List<Path> classPath = listClassPath(run);
    Optional<ModulePath> modulePath = bed.findModulePath(run, jvm.feature());
    if (modulePath.isPresent()) {
      options.addAll(listModuleOptions(modulePath.get(), testsById.values()));
      classPath.removeAll(modulePath.get().modules());
    }
    return createAssignment(task, jvm, options, classPath, testJvm.getAllSettings());
  }

  /** As Surefire does, it opens only the packages that have tests. */
  private List<String> listModuleOptions(ModulePath path, Collection<Candidate> tests) {
    List<String> options =
        new ArrayList<>(path.toPatchOptions(testPath.stream().filter(Files::exists).toList()));
    options.add("--add-modules=ALL-MODULE-PATH");
    tests.stream()
        .map(test -> test.draft().testPackage)
        .distinct()
        .forEach(
            name -> options.add("--add-opens=" + path.moduleName() + "/" + name + "=ALL-UNNAMED"));
    return options;
  }

  private static BuildRunTask createTask(Map<String, Candidate> testsById) {
    BuildRunTask task = new BuildRunTask(testsById.keySet());
    testsById.forEach(
        (id, test) -> {
          if (!ATTACHES.matcher(test.text()).find()) {
            task.testsBeforeAttach.add(id);
          } else {
            task.classesBeforeAttach.add(test.draft().testedClass);
          }
        });
    testsById.values().stream()
        .filter(test -> FEEDS_INITIALIZER.matcher(test.text()).find())
        .forEach(test -> task.classesBeforeAttach.remove(test.draft().testedClass));
    return task;
  }

  private Assignment createAssignment(
      BuildRunTask task,
      Jvm jvm,
      List<String> buildOptions,
      List<Path> classPath,
      BuildSettings settings) {
    Job job = new Job(task);
    job.framework = target.framework();
    job.rules = target.rules().toText();
    job.buildSettings = settings;
    classPath.stream()
        .distinct()
        .filter(Files::exists)
        .forEach(entry -> job.classPath.add(entry.toAbsolutePath().toString()));
    List<String> options = new ArrayList<>(List.of(Verifier.QUICK_START, "-Xms8m"));
    options.addAll(buildOptions);
    return new Assignment(jvm, job, options, List.of(), true);
  }

  private List<Path> listClassPath(@Nullable TestRun run) {
    TestBed bed = target.bed();
    boolean hasOwnJupiter = run != null && hasOwnJupiter(run);
    List<Path> libraries = installation.testLibraries(target.framework());
    List<Path> classPath = new ArrayList<>(testPath);
    classPath.addAll(installation.runtimeJars());
    libraries.stream()
        .filter(jar -> !prefersModuleLibrary(String.valueOf(jar.getFileName()), hasOwnJupiter))
        .forEach(classPath::add);
    if (bed != null && run != null && hasOwnJupiter) {
      classPath.addAll(bed.getFullRunPath(run));
    }
    classPath.addAll(target.program().classPath());
    classPath.addAll(libraries);
    return classPath;
  }

  /** Whether the module's counterpart of one of Holdfast's test libraries comes first. */
  private boolean prefersModuleLibrary(String jarName, boolean hasOwnJupiter) {
    TestBed bed = target.bed();
    if (jarName.startsWith("hamcrest")) {
      return true;
    } else if (bed == null) {
      return false;
    } else if (jarName.matches("(mockito|byte-buddy|objenesis).*")) {
      return bed.has(TestLibrary.MOCKITO);
    }
    // The vintage engine needs JUnit 4.12.
    return hasOwnJupiter
        || (jarName.startsWith("junit-4") && bed.module().testsUse("junit-4\\.1[2-9].*"));
  }

  /** The launcher's API that the worker uses came with JUnit 5.3. */
  private boolean hasOwnJupiter(TestRun run) {
    List<String> jars =
        run.classPath().stream().map(jar -> String.valueOf(jar.getFileName())).toList();
    return target.framework() == Framework.JUNIT5
        && Stream.of("junit-jupiter-engine-\\d.*", "junit-platform-launcher-(?!1\\.[0-2]\\.).*")
            .allMatch(pattern -> jars.stream().anyMatch(jar -> jar.matches(pattern)));
  }
}
