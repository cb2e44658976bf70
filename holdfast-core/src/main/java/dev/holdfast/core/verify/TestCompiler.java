package dev.holdfast.core.verify;

import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.worker.protocol.DropReason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compiles the test classes whose text has changed, and blames each error on a test. */
final class TestCompiler {
  /** One error wastes its whole batch, but each batch must read the libraries afresh. */
  private static final int BATCH_CHARACTERS = 60_000;

  private final Javac javac;
  private final Path sourceFolder;
  private final boolean failsOnWarnings;
  private final Map<String, String> compiledText = new ConcurrentHashMap<>();

  TestCompiler(Javac javac, Path sourceFolder, boolean failsOnWarnings) {
    this.failsOnWarnings = failsOnWarnings;
    this.javac = javac;
    this.sourceFolder = sourceFolder;
  }

  /**
   * Returns one failure for each test that does not compile. A test with a warning that can be
   * avoided is told so instead, which changes its text.
   *
   * @param onBrokenFile is told of an existing file whose own tests do not compile
   */
  List<Failure> compile(List<TestSource> sources, Consumer<TestSource> onBrokenFile) {
    Map<Path, TestSource> byFile = new HashMap<>();
    List<List<TestSource>> batches = new ArrayList<>();
    int room = 0;
    for (TestSource source : sources) {
      if (!hasCompiled(source)) {
        if (room <= 0) {
          batches.add(new ArrayList<>());
          room = BATCH_CHARACTERS;
        }
        batches.get(batches.size() - 1).add(source);
        room -= source.text().length();
        byFile.put(fileOf(source), source);
      }
    }
    Map<Candidate, Failure> failures = new LinkedHashMap<>();
    List<Javac.Problem> problems =
        batches.parallelStream().map(this::compile).flatMap(List::stream).toList();
    // All are judged against the text that was compiled, before any test is changed.
    Map<Boolean, List<Javac.Problem>> byAvoidable =
        problems.stream()
            .filter(problem -> problem.isError() || byFile.containsKey(problem.file()))
            .collect(
                Collectors.partitioningBy(
                    problem -> canAvoid(problem, byFile.get(problem.file()))));
    for (Javac.Problem problem : byAvoidable.getOrDefault(true, List.of())) {
      avoid(problem, Objects.requireNonNull(byFile.get(problem.file())));
    }
    for (Javac.Problem problem : byAvoidable.getOrDefault(false, List.of())) {
      TestSource source = byFile.get(problem.file());
      if (source == null) {
        throw new IllegalStateException("An error outside the tests: " + problem);
      }
      List<TestSource.Test> culprits = culprits(source, problem.line());
      boolean isInOldText = culprits.isEmpty() && source.before() != null;
      if (!problem.isError() && (isInOldText || !failsOnWarnings)) {
        continue;
      } else if (isInOldText) {
        onBrokenFile.accept(source);
        continue;
      }
      for (TestSource.Test test : culprits.isEmpty() ? source.tests() : culprits) {
        int statement = test.statementAt(problem.line());
        failures.putIfAbsent(
            test.candidate(),
            new Failure(
                test.candidate(), statement, DropReason.DOES_NOT_COMPILE, problem.message()));
      }
    }
    return List.copyOf(failures.values());
  }

  boolean hasCompiled(TestSource source) {
    return source.text().equals(compiledText.get(source.className()));
  }

  private static boolean canAvoid(Javac.Problem problem, @Nullable TestSource source) {
    if (source == null || problem.category() == null) {
      return false;
    }
    Optional<String> imported = source.findImportAt(problem.line());
    if (imported.isPresent()) {
      return !source.tests().get(0).candidate().getAvoidedImports().contains(imported.get());
    }
    return source
        .testAt(problem.line())
        .filter(test -> !test.candidate().getSuppressedWarnings().contains(problem.category()))
        .isPresent();
  }

  /** No annotation covers an import, of which Java 8 warns if it is deprecated. */
  private static void avoid(Javac.Problem problem, TestSource source) {
    source
        .findImportAt(problem.line())
        .ifPresent(
            name -> source.tests().forEach(test -> test.candidate().getAvoidedImports().add(name)));
    source
        .testAt(problem.line())
        .ifPresent(test -> test.candidate().getSuppressedWarnings().add(problem.category()));
  }

  private static List<TestSource.Test> culprits(TestSource source, int line) {
    Optional<TestSource.Test> test = source.testAt(line);
    return test.isPresent() ? List.of(test.get()) : source.testsImporting(line);
  }

  private List<Javac.Problem> compile(List<TestSource> batch) {
    try {
      for (TestSource source : batch) {
        compiledText.remove(source.className());
        Files.createDirectories(fileOf(source).getParent());
        Files.writeString(fileOf(source), source.text());
      }
      List<Javac.Problem> problems = javac.compile(batch.stream().map(this::fileOf).toList());
      if (problems.stream().noneMatch(Javac.Problem::isError)) {
        batch.forEach(source -> compiledText.put(source.className(), source.text()));
      }
      return problems;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path fileOf(TestSource source) {
    return sourceFolder.resolve(source.path());
  }
}
