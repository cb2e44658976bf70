package dev.holdfast.core.project;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.worker.protocol.Framework;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The Maven or Gradle build that a command is run in, as the source of its defaults. */
public final class UserBuild {
  private static final Pattern MARKED =
      Pattern.compile("(?m)^import dev\\.holdfast\\.runtime\\.Recorded;");

  private final ProjectReader reader;
  private final Consumer<String> say;
  private final List<TestBed> all = new ArrayList<>();
  private final List<TestBed> chosen;

  private UserBuild(ProjectReader reader, Path here, Consumer<String> say) throws IOException {
    this.reader = reader;
    this.say = say;
    Project project = reader.read(say);
    for (BuildModule module : project.modules()) {
      all.add(new TestBed(project, reader.tool(), module));
    }
    List<BuildModule> modules = project.modulesAt(here);
    chosen = all.stream().filter(bed -> modules.contains(bed.module())).toList();
  }

  /**
   * Empty unless the folder itself has a build file. One further up may be about other code.
   *
   * @param here the working folder, which picks the modules
   */
  public static Optional<UserBuild> in(
      Path folder, Path here, List<String> buildOptions, Consumer<String> say) throws IOException {
    Optional<ProjectReader> reader = readerIn(folder, buildOptions);
    return reader.isEmpty()
        ? Optional.empty()
        : Optional.of(new UserBuild(reader.get(), here.toRealPath(), say));
  }

  /** The same build, without asking it anything yet. */
  public static Optional<ProjectReader> readerIn(Path folder, List<String> buildOptions)
      throws IOException {
    for (BuildTool tool : BuildTool.values()) {
      if (tool.rootOfBuildIn(folder).isPresent()) {
        return ProjectReader.find(folder, buildOptions);
      }
    }
    return Optional.empty();
  }

  public Path root() {
    return reader.root();
  }

  /** The modules that the command is about. */
  public List<TestBed> modules() {
    return chosen;
  }

  /** Whether the class belongs to a module that the command is not about. */
  public boolean isElsewhere(String className) {
    return all.stream().anyMatch(bed -> !chosen.contains(bed) && bed.declares(className));
  }

  /** The fewest packages that hold the modules' own classes, and any classes outside a package. */
  public List<String> ownPackages() {
    Set<String> names = new TreeSet<>();
    for (TestBed bed : chosen) {
      bed.handWrittenClasses()
          .keySet()
          .forEach(name -> names.add(name.replaceFirst("\\.[^.]*$", "")));
    }
    return names.stream()
        .filter(name -> names.stream().noneMatch(outer -> name.startsWith(outer + ".")))
        .toList();
  }

  /** Whether the code says with {@code @Recorded} what to record. */
  public boolean marksWhatToRecord() throws IOException {
    for (TestBed bed : chosen) {
      for (Path file : bed.handWrittenClasses().values()) {
        if (MARKED.matcher(Files.readString(file, StandardCharsets.ISO_8859_1)).find()) {
          return true;
        }
      }
    }
    return false;
  }

  /** The rules, with the project's own packages if they include nothing. */
  public Rules orOwnPackages(Rules rules) {
    Rules.Builder own = rules.toBuilder();
    if (rules.includes().isEmpty()) {
      ownPackages().forEach(own::include);
    }
    return own.build();
  }

  /** Tests share their packages with the code, and a recording may have run them. */
  public Rules withoutTests(Rules rules) {
    Rules.Builder rest = rules.toBuilder();
    all.stream()
        .flatMap(bed -> bed.testClasses().stream())
        .filter(rules::includesClass)
        .forEach(rest::exclude);
    return rest.build();
  }

  /** The one that most modules have, for those that have none. */
  public Framework usualFramework() {
    long junit4 =
        all.stream()
            .filter(bed -> bed.module().framework().orElse(null) == Framework.JUNIT4)
            .count();
    long junit5 = all.stream().filter(bed -> bed.has(TestLibrary.JUNIT5)).count();
    return junit4 > junit5 ? Framework.JUNIT4 : Framework.JUNIT5;
  }

  /** Has the build tool compile the program, unless its classes are newer than its sources. */
  public void compile() throws IOException {
    for (TestBed bed : all) {
      if (bed.needsCompiling()) {
        reader.compile(say);
        return;
      }
    }
  }

  /** The line that makes a module's build read a Maven repository in this folder. */
  public String repositoryLine(Path folder, TestBed bed) {
    return reader.tool().repositoryLine(FileSet.of(bed.module().folder()).nameOf(folder));
  }
}
