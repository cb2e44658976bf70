package dev.holdfast.cli;

import dev.holdfast.core.AtomicFiles;
import dev.holdfast.core.BadInput;
import dev.holdfast.core.project.ProjectReader;
import dev.holdfast.core.project.Setup;
import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.project.TestLibrary;
import dev.holdfast.core.project.UserBuild;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.worker.protocol.Framework;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "init",
    description = "Write a holdfast.toml, and print the test dependencies to add.")
final class InitCommand implements Callable<Integer> {
  @Option(
      names = "--runtime",
      description = "Also put holdfast-runtime in a file repository in the project.")
  private boolean runtime;

  @Mixin private BuildOptions builds = new BuildOptions();

  @Override
  public Integer call() throws IOException {
    Settings settings = Settings.find(Path.of(""));
    Optional<ProjectReader> reader = UserBuild.readerIn(settings.folder(), builds.words());
    Path repository =
        reader.map(ProjectReader::root).orElse(settings.folder()).resolve(Setup.REPOSITORY);
    // First, because a build that names the runtime already cannot be asked without it.
    if (runtime) {
      Setup.publishRuntime(Installation.find().runtimeJars().get(0), repository);
      System.out.println("Put holdfast-runtime in " + repository + ". Commit it with the tests.");
    }
    UserBuild build;
    try {
      build = builds.find(settings).orElse(null);
    } catch (BadInput broken) {
      reader
          .filter(any -> runtime)
          .ifPresent(
              top ->
                  System.out.println(
                      "To find it, the build needs:\n  " + top.repositoryLine(Setup.REPOSITORY)));
      throw broken;
    }
    Path file = settings.folder().resolve(Settings.FILE_NAME);
    if (Files.exists(file)) {
      System.out.println("Kept " + file + ".");
    } else {
      List<String> packages =
          build == null || build.marksWhatToRecord() ? List.of() : build.ownPackages();
      AtomicFiles.write(file, Setup.settings(packages));
      System.out.println("Wrote " + file + ".");
    }

    if (build != null) {
      build.modules().forEach(module -> printMissing(build, module, repository));
    }
    return ExitStatus.FINE;
  }

  private void printMissing(UserBuild build, TestBed module, Path repository) {
    Framework framework = module.module().framework().orElse(build.usualFramework());
    List<String> lines = new ArrayList<>();
    for (TestLibrary library :
        List.of(TestLibrary.of(framework), TestLibrary.MOCKITO, TestLibrary.RUNTIME)) {
      if (!module.has(library) && (runtime || library != TestLibrary.RUNTIME)) {
        lines.addAll(module.linesFor(library));
      }
    }
    if (runtime && !module.has(TestLibrary.RUNTIME)) {
      lines.add(build.repositoryLine(repository, module));
    }
    if (!lines.isEmpty()) {
      System.out.println("\nWritten tests may need these in " + module.buildFile() + ":");
      lines.forEach(line -> System.out.println("  " + line));
    }
  }
}
