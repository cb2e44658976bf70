package dev.holdfast.core.pipeline;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.project.TestBed;
import dev.holdfast.core.project.UserBuild;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.core.write.TestFolder;
import dev.holdfast.worker.protocol.Framework;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where tests go: to one folder, or each to its own module of a build.
 *
 * @param newDependencies whether a test may need a library that its module does not have yet
 */
public record Output(
    List<Destination> destinations, @Nullable UserBuild build, boolean newDependencies) {
  public Output(TestFolder folder, Framework framework) {
    this(List.of(new Destination(folder, framework, null)), null, true);
  }

  /** Each module keeps its own framework, unless one is given. */
  public static Output into(UserBuild build, @Nullable Framework given, boolean newDependencies) {
    List<Destination> destinations = new ArrayList<>();
    for (TestBed bed : build.modules()) {
      Framework framework =
          given != null ? given : bed.module().framework().orElse(build.usualFramework());
      destinations.add(
          new Destination(new TestFolder(bed.sources(), bed.resources()), framework, bed));
    }
    return new Output(destinations, build, newDependencies);
  }

  /** Brings the modules' classes up to date. The budget starts again once the build is done. */
  public Effort compile(Effort effort) throws IOException {
    if (build == null) {
      return effort;
    }
    build.compile();
    return effort.restarted();
  }

  /** Adds the modules' classes and their libraries. */
  public ClassPathBuilder addClassesTo(ClassPathBuilder builder) throws IOException {
    if (build != null) {
      for (TestBed bed : build.modules()) {
        for (Path entry : bed.runPath()) {
          builder.add(entry);
        }
      }
    }
    return builder;
  }

  public Rules withoutTests(Rules rules) {
    return build == null ? rules : build.withoutTests(rules);
  }

  /** The JDK that the build runs tests on. */
  public Optional<Jvm> jvm() {
    return Optional.ofNullable(build)
        .map(known -> Jvm.of(known.modules().get(0).module().javaHome()));
  }
}
