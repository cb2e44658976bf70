package dev.holdfast.core.pipeline;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.layout.Isolation;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.project.TestLibrary;
import dev.holdfast.core.project.TestRun;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.write.TestFolder;
import dev.holdfast.worker.protocol.BuildSettings;
import dev.holdfast.worker.protocol.Framework;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One folder of tests, and their framework.
 *
 * @param bed the module that the folder belongs to, if it was taken from a build
 */
public record Destination(TestFolder folder, Framework framework, @Nullable TestBed bed) {
  /** The program as these tests will see it: in a module, no more of it than the module has. */
  Program view(Program whole, WorkFolder work, Path resourceCopies) throws IOException {
    if (bed == null) {
      return whole;
    }
    ClassPathBuilder builder = new ClassPathBuilder(work);
    for (Path entry : bed.getResources().toClassPath(resourceCopies, false)) {
      builder.add(entry);
    }
    for (Path entry : bed.runPath()) {
      builder.add(entry);
    }
    List<String> options = new ArrayList<>(whole.jvmOptions());
    options.addAll(bed.getTestJvm().getWorkerOptions(whole.jvm().feature()));
    return new Program(whole.jvm(), builder.build(), options);
  }

  /** How tests with JVM-wide effects are kept apart under this JUnit and its settings. */
  Isolation chooseIsolation() throws IOException {
    Path settingsFile = folder.resources().resolve("junit-platform.properties");
    Properties settings = new Properties();
    if (Files.isRegularFile(settingsFile)) {
      try (InputStream input = Files.newInputStream(settingsFile)) {
        settings.load(input);
      }
    }
    String key = "junit.jupiter.execution.parallel.enabled";
    String enabled = settings.getProperty(key, "false");
    boolean isParallel =
        Boolean.parseBoolean(
            (bed == null ? enabled : bed.getTestJvm().getProperty(key).orElse(enabled)).strip());
    if (framework == Framework.JUNIT4) {
      return new Isolation(
          Isolation.Mechanism.RULE,
          bed != null && bed.module().listTestRuns().stream().anyMatch(TestRun::runsInParallel));
    } else if (bed != null && bed.module().testsUse("junit-jupiter-api-5\\.[0-2]\\..*")) {
      return new Isolation(Isolation.Mechanism.NONE, false);
    }
    boolean lacksIsolated =
        bed != null && bed.module().testsUse("junit-jupiter-api-5\\.[3-6]\\..*");
    return new Isolation(
        lacksIsolated ? Isolation.Mechanism.RESOURCE_LOCK : Isolation.Mechanism.ISOLATED,
        isParallel);
  }

  /** Whether the build would leave out or alter one of the test's data files. */
  boolean losesDataOf(Candidate test) {
    TestBed module = bed;
    return module != null
        && !TestFolder.dataOf(test).entrySet().stream()
            .allMatch(
                data ->
                    module
                        .getResources()
                        .copiesUnchanged(folder.resources(), data.getKey(), data.getValue()));
  }

  /** The properties and variables that the workers get. */
  BuildSettings getBuildSettings(Rules rules, boolean allowsNewDependencies) {
    BuildSettings settings = bed == null ? new BuildSettings() : bed.getPortableSettings(rules);
    settings.excludesRuntime =
        !allowsNewDependencies && bed != null && !bed.has(TestLibrary.RUNTIME);
    return settings;
  }

  /** Those of the libraries that the module is known not to have. */
  List<TestLibrary> missing(Set<TestLibrary> needed) {
    return needed.stream().filter(library -> bed != null && !bed.has(library)).toList();
  }
}
