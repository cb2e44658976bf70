package dev.holdfast.core.verify;

import static java.util.stream.Collectors.toSet;

import dev.holdfast.core.Progress;
import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.workers.Assignment;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.UnitFailed;
import dev.holdfast.core.workers.WorkerPool;
import dev.holdfast.core.write.TestFolder;
import dev.holdfast.worker.protocol.Draft.Trait;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Job;
import dev.holdfast.worker.verify.Disturbance;
import dev.holdfast.worker.verify.Ran;
import dev.holdfast.worker.verify.VerifyTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Compiles tests and puts them through their {@link Trials}, remembering which have passed. */
public final class Verifier {
  /** These JVMs live for seconds and load the same classes again and again. */
  static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  private final TestTarget target;
  private final List<Path> testLibraries;
  private final Path classes;

  /** The written tests, the module's resources and its own test classes. */
  private final List<Path> testPath = new ArrayList<>();

  private final WorkerPool pool;
  private final TestCompiler compiler;
  private final BuildTrial buildTrial;
  private final Random random;
  private final Set<Candidate> proven = new HashSet<>();

  /** Works in the given empty folder. */
  public Verifier(Installation installation, TestTarget target, Path folder, int jobs, long seed)
      throws IOException {
    this.target = target;
    TestBed bed = target.bed();
    testLibraries = installation.testLibraries(target.framework());
    classes = Files.createDirectories(folder.resolve("classes"));
    pool = new WorkerPool(installation, folder, jobs);
    random = new Random(seed);

    // A module's own JUnit and Mockito may be older than Holdfast's.
    List<Path> classPath = new ArrayList<>(installation.runtimeJars());
    classPath.addAll(bed == null ? List.of() : bed.compilePath());
    classPath.addAll(bed == null ? List.of() : bed.testOutputs());
    classPath.addAll(testLibraries);
    classPath.addAll(bed == null ? target.program().classPath() : List.of());
    CompilerSettings settings = CompilerSettings.of(target);
    Javac javac = new Javac(settings, classPath, List.of(), classes);
    compiler = new TestCompiler(javac, folder.resolve("java"), settings.failsOnWarnings());

    testPath.add(classes);
    if (bed == null) {
      testPath.addAll(target.resources());
    } else {
      testPath.add(
          compileRegisteredClasses(bed, settings, classPath, folder.resolve("registered")));
      testPath.addAll(bed.getResources().toClassPath(folder.resolve("resources"), true));
      testPath.addAll(bed.testOutputs());
    }
    buildTrial = new BuildTrial(installation, target, testPath);
  }

  /** The module's tests may be unbuilt. If these do not compile, the build's own classes remain. */
  private static Path compileRegisteredClasses(
      TestBed bed, CompilerSettings settings, List<Path> classPath, Path output)
      throws IOException {
    List<Path> sources = bed.findRegisteredTestSources();
    if (!sources.isEmpty()) {
      List<Path> roots = bed.module().test().sources().stream().map(FileSet::root).toList();
      new Javac(settings, classPath, roots, Files.createDirectories(output)).compile(sources);
    }
    return output;
  }

  /** See {@link TestCompiler#compile}. */
  public List<Failure> compile(List<TestSource> sources, Consumer<TestSource> onBrokenFile) {
    return compiler.compile(sources, onBrokenFile);
  }

  public boolean hasCompiled(TestSource source) {
    return compiler.hasCompiled(source);
  }

  public boolean hasPassed(Candidate test) {
    return proven.contains(test);
  }

  /**
   * Runs the tests that have not passed yet, and those that they could disturb.
   *
   * @param byValue the tests of the compiled sources, most valuable first
   */
  public List<Failure> run(
      List<TestSource> sources, List<Candidate> byValue, long deadline, Progress progress)
      throws IOException {
    Map<Candidate, String> ids = new HashMap<>();
    Map<String, TestSource.Test> tests = new HashMap<>();
    for (TestSource source : sources) {
      for (TestSource.Test test : source.tests()) {
        ids.put(test.candidate(), idOf(source, test));
        tests.put(idOf(source, test), test);
        writeData(test.candidate());
      }
    }
    List<Candidate> unproven = byValue.stream().filter(test -> !hasPassed(test)).toList();
    boolean mayDisturb = unproven.stream().anyMatch(Verifier::changesStatics);
    List<Trials.Trial> trials =
        Trials.plan(
            unproven.stream().map(ids::get).toList(),
            byValue.stream()
                .filter(test -> mayDisturb || changesStatics(test) || !hasPassed(test))
                .map(ids::get)
                .toList(),
            byValue.stream().filter(Verifier::changesStatics).map(ids::get).collect(toSet()),
            pool.jobs(),
            random,
            deadline);
    Map<String, Candidate> unprovenById = new TreeMap<>();
    unproven.forEach(test -> unprovenById.put(ids.get(test), test));
    List<Failure> failures = run(trials, unprovenById, tests, progress);
    proven.addAll(unproven);
    failures.forEach(failure -> proven.remove(failure.test()));
    return failures;
  }

  private List<Failure> run(
      List<Trials.Trial> trials,
      Map<String, Candidate> unprovenById,
      Map<String, TestSource.Test> tests,
      Progress progress)
      throws IOException {
    Tally tally = new Tally(tests);
    IdentityHashMap<Assignment, Boolean> isVaried = new IdentityHashMap<>();
    List<Assignment> assignments = new ArrayList<>();
    for (Trials.Trial trial : trials) {
      trial.sessions().forEach(session -> tally.expect(session.tests));
      Assignment assignment = assignment(trial);
      assignments.add(assignment);
      isVaried.put(assignment, !trial.jvmOptions().isEmpty());
    }
    for (Assignment assignment : buildTrial.assign(unprovenById)) {
      tally.expect(List.copyOf(unprovenById.keySet()));
      assignments.add(assignment);
    }
    pool.run(
        assignments,
        (assignment, message) -> {
          if (message instanceof Ran ran) {
            tally.add(ran, isVaried.getOrDefault(assignment, false));
            progress.show("Verifying tests: " + tally.percent() + "%");
          } else if (message instanceof Disturbance disturbance) {
            tally.add(disturbance);
          } else if (message instanceof UnitFailed lost) {
            tally.add(lost);
          }
        });
    return tally.failures();
  }

  private Assignment assignment(Trials.Trial trial) {
    Program program = target.program();
    Job job = new Job(new VerifyTask(trial.sessions()));
    job.framework = target.framework();
    job.rules = target.rules().toText();
    Stream.concat(testPath.stream().filter(Files::exists), program.classPath().stream())
        .forEach(entry -> job.classPath.add(entry.toAbsolutePath().toString()));
    TestBed bed = target.bed();
    if (bed != null) {
      job.buildSettings = bed.getPortableSettings(target.rules());
    }
    List<String> options = new ArrayList<>(target.getJvmOptions(program.jvm()));
    options.add(QUICK_START);
    options.addAll(trial.jvmOptions());
    // JUnit 4 and the program share one Hamcrest, which must be the program's if it has one.
    boolean hasHamcrest = program.classes().names().contains("org.hamcrest.Matcher");
    List<Path> libraries = new ArrayList<>(testLibraries);
    libraries.removeIf(
        jar -> hasHamcrest && String.valueOf(jar.getFileName()).startsWith("hamcrest"));
    return new Assignment(program.jvm(), job, options, libraries);
  }

  private void writeData(Candidate test) throws IOException {
    for (Map.Entry<String, byte[]> data : TestFolder.dataOf(test).entrySet()) {
      Path file = classes.resolve(data.getKey());
      if (!Files.exists(file)) {
        Files.createDirectories(file.getParent());
        Files.write(file, data.getValue());
      }
    }
  }

  private String idOf(TestSource source, TestSource.Test test) {
    boolean takesFolder =
        target.framework() == Framework.JUNIT5 && test.candidate().has(Trait.TEMP_DIR);
    return source.className() + "#" + test.name() + (takesFolder ? "(java.nio.file.Path)" : "()");
  }

  private static boolean changesStatics(Candidate test) {
    return test.has(Trait.CHANGES_STATICS);
  }
}
