package dev.holdfast.check.run;

import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.check.jvm.WorkerProcess;
import dev.holdfast.core.project.BuildModule;
import dev.holdfast.core.project.ModulePath;
import dev.holdfast.core.project.TestRun;
import dev.holdfast.core.workers.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the JVM of one test run is launched. */
record TestJvm(Build build, BuildModule module, TestRun run) {

  /** Present if the tests run as a part of the module that they test, as under Surefire. */
  Optional<ModulePath> findModulePath() throws IOException {
    Jvm jvm = build.getJvm(run.javaHome());
    return run.usesModulePath() && jvm.feature() > 8
        ? ModulePath.resolveCompiled(
            build.getMainUnit(module).classFolder(), build.located(run.classPath()), jvm.feature())
        : Optional.empty();
  }

  WorkerProcess.Launch createLaunch(boolean isolated, Path log) throws IOException {
    List<String> options = new ArrayList<>(List.of("-javaagent:" + WorkerProcess.JAR));
    if (isolated) {
      // The second tier would spend a core on classes that are about to be thrown away.
      options.add("-XX:TieredStopAtLevel=1");
    }
    Optional<ModulePath> modulePath = findModulePath();
    modulePath.ifPresent(path -> options.addAll(listModuleOptions(path)));
    run.jvmOptions().forEach(option -> options.add(relocateOutputs(option)));
    Map<String, String> environment = new HashMap<>(run.environment());
    environment.replaceAll((name, value) -> relocateOutputs(value));
    // Tests count on what their build has made before them.
    Files.createDirectories(module.buildFolder());
    Path workingDirectory = Path.of(relocateOutputs(run.workingFolder().toString()));
    Files.createDirectories(workingDirectory);
    return new WorkerProcess.Launch(
        build.getJvm(run.javaHome()),
        options,
        modulePath.map(ModulePath::classPath).orElseGet(() -> build.located(run.classPath())),
        workingDirectory,
        environment,
        log);
  }

  private List<String> listModuleOptions(ModulePath path) {
    Unit tests = build.testsOf(module);
    List<String> options = new ArrayList<>(path.toPatchOptions(List.of(tests.classFolder())));
    options.addAll(List.of("--add-modules", "ALL-MODULE-PATH"));
    tests.classes().keySet().stream()
        .filter(run.createClassFilter())
        .filter(name -> name.contains("/"))
        .map(name -> name.substring(0, name.lastIndexOf('/')).replace('/', '.'))
        .distinct()
        .forEach(
            name -> options.add("--add-opens=" + path.moduleName() + "/" + name + "=ALL-UNNAMED"));
    return options;
  }

  /** Replaces each class directory of the build's that {@code text} names with Holdfast's. */
  private String relocateOutputs(String text) {
    String relocated = text;
    for (Unit unit : build.units()) {
      for (Path output : unit.set().outputFolders()) {
        relocated =
            relocated.replaceAll(
                Pattern.quote(output.toString()) + "(?![\\w.-])",
                Matcher.quoteReplacement(unit.classFolder().toString()));
      }
    }
    return relocated;
  }
}
