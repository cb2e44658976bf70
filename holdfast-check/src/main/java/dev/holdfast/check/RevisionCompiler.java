package dev.holdfast.check;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.CompileErrors;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.check.delegate.UnsupportedFeatures;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.InconclusiveException;
import dev.holdfast.core.Progress;
import dev.holdfast.core.diff.Side;
import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.BuildProcess;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.project.Project;
import dev.holdfast.core.project.SecretResources;
import dev.holdfast.core.project.SourceSet;
import dev.holdfast.core.project.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Compiles the main classes of one revision, with the build tool where only that can.
 *
 * @param subject how messages name the sources
 * @param ownPackages receives the packages of the project's own classes
 */
record RevisionCompiler(
    String subject, Path workDirectory, Set<String> ownPackages, Progress progress) {
  private static final String BUILD_BOTH = "build both yourself and give --old and --new.";

  /** Provides a copy of the revision that the build tool may write into. */
  interface ScratchCopy {
    Revisions.Location create() throws IOException;
  }

  Side compile(ProjectSource source, Path here, ScratchCopy scratchCopy) throws IOException {
    try (Build build = openBuild(source, here)) {
      List<String> unsupported = UnsupportedFeatures.findInCompilation(build);
      if (unsupported.isEmpty()) {
        build.update(Map.of());
        return createSide(build, unit -> List.of(unit.classFolder()));
      }
      if (source.getReader().isEmpty()) {
        throw new InconclusiveException(
            "Nothing was compared: Holdfast cannot compile " + String.join(", ", unsupported) + ".",
            "Run this in a Maven or Gradle project, or " + BUILD_BOTH);
      }
      return compileWithBuildTool(scratchCopy.create(), unsupported);
    } catch (CompileErrors errors) {
      progress.say(errors.printed());
      throw new BadInput(subject + " do not compile.", "Fix the errors above, or " + BUILD_BOTH);
    }
  }

  private Side compileWithBuildTool(Revisions.Location copy, List<String> reasons)
      throws IOException {
    ProjectSource source = copy.openSource();
    if (!source.root().startsWith(copy.top())) {
      throw new BadInput("git does not track the build file.", "Add it to git, or " + BUILD_BOTH);
    }
    BuildProcess process = source.getReader().orElseThrow().getProcess();
    try (Build build = openBuild(source, copy.here())) {
      progress.say(
          "%s compiles, since only it can reproduce %s."
              .formatted(process.tool().title, String.join(", ", reasons)));
      registerResourceCopies(build);
      process.buildMainClasses(workDirectory);
      return createSide(build, unit -> unit.set().outputFolders());
    }
  }

  /** The build tool filters the resources once more, into its own output directories. */
  private static void registerResourceCopies(Build build) throws IOException {
    for (Unit unit : build.units()) {
      for (FileSet files : unit.set().resources()) {
        for (Path file : files.files()) {
          for (Path output : unit.set().outputFolders()) {
            SecretResources.registerCopy(file, output.resolve(files.nameOf(file)));
          }
        }
      }
    }
  }

  private Build openBuild(ProjectSource source, Path here) throws IOException {
    Project project = source.read(progress::say);
    List<BuildModule> modules =
        project.modulesAt(here).stream().map(RevisionCompiler::withoutTests).toList();
    return new Build(project, modules, Files.createDirectories(workDirectory), progress);
  }

  private Side createSide(Build build, Function<Unit, List<Path>> classDirectories)
      throws IOException {
    Set<Path> classPath = new LinkedHashSet<>();
    build
        .modules()
        .forEach(module -> classPath.addAll(classDirectories.apply(build.getMainUnit(module))));
    for (Path directory : classPath) {
      FileSet classes =
          new FileSet(
              directory, List.of("**/*.class"), List.of("META-INF/", "module-info.class"), null);
      for (Path file : classes.files()) {
        ownPackages.add(
            classes.nameOf(file).replaceFirst("(/[^/]*)?\\.class$", "").replace('/', '.'));
      }
    }
    if (ownPackages.isEmpty()) {
      throw new BadInput(
          subject + " hold no Java class.",
          "Name the folders of sources under [check] in holdfast.toml.");
    }
    for (BuildModule module : build.modules()) {
      for (Path entry : module.main().classPath()) {
        List<Unit> units = build.unitsOn(List.of(entry));
        classPath.addAll(units.isEmpty() ? List.of(entry) : classDirectories.apply(units.get(0)));
      }
    }
    return Side.of(
        build.getJvm(build.modules().get(0).javaHome()),
        classPath.stream().filter(Files::exists).toList());
  }

  /** Tests that no longer compile must not stand in the way. */
  private static BuildModule withoutTests(BuildModule module) {
    SourceSet none =
        new SourceSet(
            "test", List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
    return new BuildModule(
        module.name(),
        module.folder(),
        module.buildFolder(),
        module.javaHome(),
        List.of(module.main(), none),
        TestRun.ofAllTests(List.of(), List.of(), module.javaHome(), module.folder()),
        List.of(),
        module.unsupported());
  }
}
