package dev.holdfast.check;

import dev.holdfast.check.run.Runner;
import dev.holdfast.core.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The table [check] of holdfast.toml, or the same given as options. */
public record CheckSettings(
    List<Path> sources,
    List<Path> testSources,
    List<Path> resources,
    List<Path> classPath,
    List<Path> processorPath,
    List<String> javacOptions,
    List<String> jvmOptions,
    List<String> buildOptions,
    @Nullable Path java,
    @Nullable Integer jobs,
    @Nullable Duration timeout) {

  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(60);

  /** These settings, with the others' in place of those that are absent. */
  public CheckSettings orElse(CheckSettings others) {
    return new CheckSettings(
        either(sources, others.sources),
        either(testSources, others.testSources),
        either(resources, others.resources),
        either(classPath, others.classPath),
        either(processorPath, others.processorPath),
        either(javacOptions, others.javacOptions),
        either(jvmOptions, others.jvmOptions),
        either(buildOptions, others.buildOptions),
        java == null ? others.java : java,
        Optional.ofNullable(jobs).orElse(others.jobs),
        timeout == null ? others.timeout : timeout);
  }

  /** For another copy of the project. A library that the copy lacks stays where it is. */
  CheckSettings moved(UnaryOperator<Path> move) {
    UnaryOperator<Path> ifThere = path -> Files.exists(move.apply(path)) ? move.apply(path) : path;
    return new CheckSettings(
        sources.stream().map(move).toList(),
        testSources.stream().map(move).filter(Files::exists).toList(),
        resources.stream().map(move).filter(Files::exists).toList(),
        classPath.stream().map(ifThere).toList(),
        processorPath.stream().map(ifThere).toList(),
        javacOptions,
        jvmOptions,
        buildOptions,
        java,
        jobs,
        timeout);
  }

  private static <T> List<T> either(List<T> first, List<T> second) {
    return first.isEmpty() ? second : first;
  }

  boolean givesPaths() {
    return !List.of(sources, testSources, resources, classPath, processorPath).stream()
        .allMatch(List::isEmpty);
  }

  Runner.Limits limits() {
    Runner.Limits limits =
        new Runner.Limits(
            Objects.requireNonNullElse(jobs, 1),
            Objects.requireNonNullElse(timeout, USUAL_TIMEOUT));
    if (limits.jobs() < 1 || limits.timeout().toMillis() < 1) {
      throw new BadInput(
          "jobs and timeout must be more than 0.", "Leave them out for 1 JVM and 60s a test.");
    }
    return limits;
  }
}
