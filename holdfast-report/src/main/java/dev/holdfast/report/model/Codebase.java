package dev.holdfast.report.model;

import static java.util.stream.Collectors.groupingBy;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.facts.TestFacts;
import dev.holdfast.core.program.ClassFiles;
import dev.holdfast.core.program.ClassIndex;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.report.code.CallGraph;
import dev.holdfast.report.code.ClassCode;
import dev.holdfast.report.code.CodeReader;
import dev.holdfast.worker.carve.HardCodedSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The included classes as they are now, to be held against the facts. */
public final class Codebase {
  private final Knowledge knowledge;
  private final List<Path> sourceRoots = new ArrayList<>();
  private final Map<String, Compiled> classes = new TreeMap<>();
  private final Map<String, String> sourcePaths = new HashMap<>();
  private final TestFiles tests;
  private final Evidence evidence;
  private final Visitors visitors;
  private final Methods methods;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Compiled(byte[] bytes, Path file) {}

  /**
   * @param classPath comes before that of the runs
   * @param sources folders and jars; with none, the project and the jars' -sources.jar are searched
   */
  public Codebase(Knowledge knowledge, List<Path> classPath, List<Path> sources)
      throws IOException {
    this.knowledge = knowledge;
    visitors = new Visitors(knowledge);
    ClassIndex index = index(classPath);
    List<Rules> rules =
        knowledge.runs.stream().map(TestFacts::rules).distinct().map(Rules::parse).toList();
    CallGraph graph = new CallGraph();
    try (ClassFiles files = new ClassFiles(index)) {
      for (String name : new TreeSet<>(index.names())) {
        if (visitors.knows(name) || rules.stream().anyMatch(each -> each.includesClass(name))) {
          byte[] bytes = files.readMatching(name, checksum -> wasRun(name, checksum));
          add(name, new Compiled(bytes, files.fileOf(name)), graph);
        }
      }
    }
    if (classes.isEmpty() && !knowledge.runs.isEmpty()) {
      knowledge.warn(
          "The program's classes are no longer where they were. Build it, or give --class-path.");
    }
    sourceRoots.addAll(sources.isEmpty() ? usualSources() : sources);
    tests = new TestFiles(knowledge.masker);
    evidence = new Evidence(knowledge, tests);
    Map<String, List<Dropped>> drops =
        knowledge.drops().stream().collect(groupingBy(Dropped::method));
    methods = new Methods(evidence, graph, sourcePaths, drops, knowledge.masker);
  }

  /** Such as com/acme/Cart.java. */
  public Set<String> sourcePaths() {
    return new TreeSet<>(sourcePaths.values());
  }

  public TestFiles tests() {
    return tests;
  }

  /** The reports of those source files that are wanted and have code, in order. */
  public List<FileReport> files(Predicate<String> wanted) throws IOException {
    Map<String, byte[]> classFiles = new TreeMap<>();
    sourcePaths.forEach(
        (name, path) -> {
          if (wanted.test(path)) {
            classFiles.put(name, compiled(name).bytes());
          }
        });
    HardCodedSecrets secrets = new HardCodedSecrets(knowledge.rules);
    classFiles.values().forEach(secrets::scanClass);
    SecretMasker.followHardCodedSecrets(secrets);
    Map<String, List<ClassCode>> byFile =
        CodeReader.read(classFiles).stream()
            .filter(type -> !type.methods().isEmpty())
            .collect(groupingBy(ClassCode::sourcePath));
    List<FileReport> reports = new ArrayList<>();
    try (SourceFiles sources = new SourceFiles()) {
      for (Path root : byFile.isEmpty() ? List.<Path>of() : sourceRoots) {
        sources.add(root);
      }
      for (Map.Entry<String, List<ClassCode>> file : new TreeMap<>(byFile).entrySet()) {
        Path compiled = compiled(file.getValue().get(0).name()).file();
        reports.add(report(file.getKey(), file.getValue(), sources.find(file.getKey(), compiled)));
      }
    }
    return reports;
  }

  private FileReport report(
      String path, List<ClassCode> types, Optional<SourceFiles.Source> source) {
    LineJudge judge = new LineJudge(evidence, path);
    List<FileReport.Method> described = new ArrayList<>();
    for (ClassCode type : types) {
      Compiled compiled = compiled(type.name());
      Long checksum = ClassFiles.checksum(compiled.bytes());
      List<TestFacts> knowing =
          knowledge.runs.stream().filter(run -> run.checksums().containsKey(type.name())).toList();
      List<TestFacts> current =
          knowing.stream()
              .filter(run -> checksum.equals(run.checksums().get(type.name())))
              .toList();
      long edited = source.map(SourceFiles.Source::edited).orElse(0L);
      long built = compiled.file().toFile().lastModified();
      boolean isStale =
          current.isEmpty()
              ? !knowing.isEmpty() || edited > built
              : edited > Math.max(current.get(0).time(), built);
      for (ClassCode.Method method : type.methods()) {
        if (isStale) {
          judge.addStale(method, described.size());
        } else {
          judge.add(method, described.size(), current);
          judge.addWalks(method, visitors.walksOf(type.name(), checksum));
          if (visitors.traced(type.name(), edited)) {
            judge.addTracedTests(method, line -> visitors.testsAt(type.name(), line));
          }
        }
        described.add(methods.describe(type.name(), method));
      }
    }
    List<String> text =
        source
            .map(found -> knowledge.masker.source(found.text()).lines().toList())
            .orElse(List.of());
    return new FileReport(path, text, judge.lines(), described);
  }

  private boolean wasRun(String className, Long checksum) {
    return knowledge.runs.stream().anyMatch(run -> checksum.equals(run.checksums().get(className)))
        || !visitors.walksOf(className, checksum).isEmpty();
  }

  private void add(String name, Compiled compiled, CallGraph graph) {
    try {
      graph.add(compiled.bytes());
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      knowledge.warn(name + " in " + compiled.file() + " cannot be read, and was left out.");
      return;
    }
    classes.put(name, compiled);
    sourcePaths.put(name, CodeReader.sourcePathOf(compiled.bytes()));
  }

  private ClassIndex index(List<Path> first) throws IOException {
    ClassPathBuilder builder = new ClassPathBuilder(knowledge.work);
    for (Path entry : first) {
      builder.add(entry);
    }
    for (Path entry : knowledge.classPath()) {
      builder.add(entry);
    }
    return builder.build();
  }

  private List<Path> usualSources() {
    List<Path> roots = new ArrayList<>(List.of(knowledge.project));
    classes.values().stream()
        .map(compiled -> compiled.file().toString())
        .filter(file -> file.endsWith(".jar"))
        .distinct()
        .map(jar -> Path.of(jar.replaceFirst("\\.jar$", "-sources.jar")))
        .filter(Files::exists)
        .forEach(roots::add);
    return roots;
  }

  private Compiled compiled(String className) {
    return Objects.requireNonNull(classes.get(className));
  }
}
