package dev.holdfast.check.compile;

import dev.holdfast.check.jvm.WorkerProcess;
import dev.holdfast.checkworker.protocol.Compile;
import dev.holdfast.core.project.BuildTool;
import dev.holdfast.core.project.CompilerRun;
import dev.holdfast.core.project.FileSet;
import dev.holdfast.core.project.ModuleDeclaration;
import dev.holdfast.core.project.ModulePath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** Makes the requests for one compiler run of a unit, with the paths that its build would use. */
final class CompileRequests {
  private final Build build;
  private final Unit unit;
  private final CompilerRun run;
  private final Map<Path, String> drafts;
  private final int javaFeature;
  private final boolean isGradle;

  CompileRequests(Build build, Unit unit, CompilerRun run, Map<Path, String> drafts) {
    this.build = build;
    this.unit = unit;
    this.run = run;
    this.drafts = drafts;
    javaFeature = build.getJvm(run.javaHome()).feature();
    isGradle = build.project().tool() == BuildTool.GRADLE;
  }

  /**
   * @param isWhole whether {@code batch} is every source of the run
   */
  Compile create(Collection<String> batch, Path output, boolean isWhole) throws IOException {
    Compile request = new Compile();
    request.sources.addAll(new TreeSet<>(batch));
    drafts.forEach((file, text) -> request.drafts.put(file.toString(), text));
    request.options.addAll(run.compilerOptions());
    request.options.addAll(
        List.of("-d", output.toString(), "-s", unit.generatedFolder().toString()));
    if (!run.processorPath().isEmpty()) {
      addPath(request, "-processorpath", build.located(run.processorPath()));
    }
    List<Path> roots = new ArrayList<>(List.of(unit.generatedFolder()));
    run.sources().stream().map(FileSet::root).filter(Files::isDirectory).forEach(roots::add);
    // Under Maven, a source that is excluded but needed gets compiled after all.
    List<Path> sourcePath = isWhole && !isGradle ? roots : roots.subList(0, 1);
    // javac cannot tell which module a draft belongs to, since a draft is no file.
    boolean mayBeModular =
        javaFeature > 8
            && run.sourceLevel().orElse(javaFeature) > 8
            && batch.stream().noneMatch(request.drafts::containsKey);
    if (!mayBeModular || !addModulePaths(request, output, roots, isWhole)) {
      List<Path> classPath = new ArrayList<>(List.of(unit.classFolder()));
      classPath.addAll(build.located(unit.set().classPath()));
      addPath(request, "-classpath", classPath);
      addPath(
          request,
          "-sourcepath",
          sourcePath.stream()
              .filter(root -> !Files.exists(root.resolve(ModuleDeclaration.SOURCE_FILE)))
              .toList());
      request.unit = unit.folder() + " " + unit.set().compilerRuns().indexOf(run);
    }
    return request;
  }

  /** Returns false, and adds nothing, if the sources belong to no named module. */
  private boolean addModulePaths(Compile request, Path output, List<Path> roots, boolean isWhole)
      throws IOException {
    List<Path> dependencies = new ArrayList<>(build.located(unit.set().classPath()));
    Optional<ModuleDeclaration> declared = findDeclaration(request.sources);
    ModulePath path;
    if (declared.isPresent()) {
      path =
          isGradle
              ? ModulePath.resolveNamed(declared.get(), dependencies, javaFeature)
              : ModulePath.resolveRequired(declared.get(), dependencies, javaFeature);
      request.options.addAll(path.toOptions());
      if (!output.equals(unit.classFolder())) {
        request.options.addAll(
            List.of("--patch-module", path.moduleName() + "=" + unit.classFolder()));
      }
      if (isWhole && !isGradle) {
        addPath(request, "-sourcepath", roots);
      }
    } else {
      Optional<ModulePath> patched = findPatchedModule(dependencies);
      if (patched.isEmpty()) {
        return false;
      }
      path = patched.get();
      request.options.addAll(path.toPatchOptions(roots));
    }
    // With no entry, javac would search the working directory.
    addPath(
        request,
        "-classpath",
        path.classPath().isEmpty() ? List.of(unit.generatedFolder()) : path.classPath());
    return true;
  }

  /** The module that this run declares, or that an earlier run of the unit has compiled. */
  private Optional<ModuleDeclaration> findDeclaration(List<String> batch) throws IOException {
    for (String source : batch) {
      if (Path.of(source).endsWith(ModuleDeclaration.SOURCE_FILE)) {
        return Optional.of(ModuleDeclaration.parseSource(Path.of(source), unit.set().encoding()));
      }
    }
    return ModuleDeclaration.read(unit.classFolder(), javaFeature);
  }

  /** Maven compiles tests as a part of the module that they test. */
  private Optional<ModulePath> findPatchedModule(List<Path> dependencies) throws IOException {
    if (build.project().tool() != BuildTool.MAVEN || !unit.holdsTests()) {
      return Optional.empty();
    }
    Path mainClasses = build.getMainUnit(unit.module()).classFolder();
    return ModulePath.resolveCompiled(mainClasses, dependencies, javaFeature);
  }

  private static void addPath(Compile request, String option, List<Path> path) {
    request.options.addAll(List.of(option, WorkerProcess.join(path)));
  }
}
