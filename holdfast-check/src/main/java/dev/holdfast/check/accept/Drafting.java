package dev.holdfast.check.accept;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.MethodTree;
import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.CompileErrors;
import dev.holdfast.check.compile.Unit;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.check.run.Probing;
import dev.holdfast.check.run.Runner;
import dev.holdfast.check.run.TestClass;
import dev.holdfast.check.tell.JavaSource;
import dev.holdfast.check.tell.Teller;
import dev.holdfast.check.tell.TestPlace;
import dev.holdfast.checkworker.protocol.Failure;
import dev.holdfast.checkworker.protocol.TestOutcome;
import dev.holdfast.core.settings.SecretMasker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Rewrites failing tests in memory and runs them again, until each passes or is given up. A test
 * stops at its first failed assertion, so every round finds the next one.
 */
final class Drafting {
  private final Build build;
  private final SecretMasker masker;
  private final Probing probing;
  private final Runner runner;
  private final Map<Path, TestFile> files = new HashMap<>();
  private final Map<Path, JavaSource> drafts = new HashMap<>();
  private final Map<String, Rewrite> rewrites = new TreeMap<>();
  private final Map<String, String> refusals = new TreeMap<>();

  Drafting(Build build, Runner.Limits limits, SecretMasker masker) throws IOException {
    this.masker = masker;
    this.build = build;
    probing = new Probing(build.units(), Probing.Extra.ASSERTIONS);
    runner = Runner.plain(build, probing, limits);
  }

  List<ClassResult> run(List<TestClass> classes, Consumer<ClassResult> listener)
      throws IOException {
    for (Unit unit : classes.stream().map(TestClass::unit).distinct().toList()) {
      probing.update(unit, unit.classes().keySet());
    }
    return runner.run(classes, () -> false, listener);
  }

  /** Starts from the results of the tests as they are. */
  void settle(List<ClassResult> first) throws IOException, CompileErrors {
    for (Set<String> open = answer(first); !open.isEmpty(); ) {
      compileDrafts();
      open.retainAll(rewrites.keySet());
      List<ClassResult> results = run(classesOf(open), result -> {});
      Set<String> ran = new HashSet<>();
      results.forEach(
          result ->
              result.tests().stream()
                  .filter(test -> test.skipped == null)
                  .forEach(test -> ran.add(idOf(test))));
      open.stream()
          .filter(id -> !ran.contains(id))
          .forEach(id -> refuse(id, "it did not run again once rewritten"));
      open = answer(results);
    }
  }

  /** Rewrites that have been compiled and have passed. */
  Collection<Rewrite> rewrites() {
    return rewrites.values();
  }

  /** Why each of the other failing tests stays as it is. */
  Map<String, String> refusals() {
    return refusals;
  }

  private static String idOf(TestOutcome test) {
    return test.method.isEmpty() ? Teller.idOf(test) : test.className + "/" + test.method;
  }

  private Set<String> answer(List<ClassResult> results) throws IOException {
    Set<String> answered = new HashSet<>();
    for (ClassResult result : results) {
      for (TestOutcome test : result.failures()) {
        String id = idOf(test);
        try {
          if (!refusals.containsKey(id) && answered.add(id)) {
            answer(id, test, Objects.requireNonNull(test.failure), result.testClass());
          }
        } catch (CannotAccept e) {
          refuse(id, String.valueOf(e.getMessage()));
        }
      }
    }
    answered.retainAll(rewrites.keySet());
    return answered;
  }

  private void answer(String id, TestOutcome test, Failure failure, TestClass testClass)
      throws IOException, CannotAccept {
    Failure.Thrown thrown = failure.chain.get(0);
    if (!failure.isAssertion) {
      throw new CannotAccept(
          thrown.type.isEmpty()
              ? "it " + thrown.message.lines().findFirst().orElse("")
              : "it now throws " + thrown.type);
    }
    CannotAccept shared =
        new CannotAccept("it fails outside its own method, in code that other tests may share");
    TestPlace place =
        TestPlace.of(failure, testClass.unit())
            .filter(at -> at.className().equals(test.className))
            .orElseThrow(() -> shared);
    if (!files.containsKey(place.file())) {
      files.put(place.file(), new TestFile(place.file(), testClass.unit().set().encoding()));
    }
    TestFile file = Objects.requireNonNull(files.get(place.file()));
    JavaSource draft = drafts.getOrDefault(place.file(), file.original());
    List<MethodTree> methods = TestFile.methodsOf(draft);
    MethodTree method =
        methods.stream()
            .filter(
                each ->
                    each.getName().contentEquals(test.method) && draft.spans(each, place.line()))
            .findFirst()
            .orElseThrow(() -> shared);
    Rewrite rewrite =
        rewrites.computeIfAbsent(
            id, key -> new Rewrite(id, testClass, file, methods.indexOf(method)));
    if (rewrite.methodIndex != methods.indexOf(method)) {
      throw new CannotAccept("two failing tests have this name");
    }
    rewrite.answer(
        failure,
        draft,
        place.line(),
        new CompiledTest(build, testClass.unit(), place.className()),
        new SecretGuard(masker, file.original().text()));
  }

  private void refuse(String id, String reason) {
    rewrites.remove(id);
    refusals.put(id, reason);
  }

  private void compileDrafts() throws IOException, CompileErrors {
    Map<Path, String> texts = new HashMap<>();
    files.forEach((path, file) -> texts.put(path, file.with(rewrites.values())));
    texts.forEach((path, text) -> drafts.put(path, new JavaSource(text)));
    try {
      build.update(texts);
    } catch (CompileErrors errors) {
      List<Rewrite> guilty = rewritesBehind(errors, true);
      guilty = guilty.isEmpty() ? rewritesBehind(errors, false) : guilty;
      if (guilty.isEmpty()) {
        throw errors;
      }
      guilty.forEach(rewrite -> refuse(rewrite.id, "it does not compile with the new value"));
      compileDrafts();
    }
  }

  /** An error outside every rewritten method is in an import that one of them brought. */
  private List<Rewrite> rewritesBehind(CompileErrors errors, boolean inTheMethod) {
    List<CompileErrors.Problem> problems = errors.problems();
    return rewrites.values().stream()
        .filter(
            rewrite -> {
              JavaSource draft = Objects.requireNonNull(drafts.get(rewrite.file.path()));
              MethodTree method = TestFile.methodsOf(draft).get(rewrite.methodIndex);
              return problems.stream()
                  .filter(problem -> problem.file().equals(rewrite.file.path()))
                  .anyMatch(
                      problem ->
                          inTheMethod
                              ? draft.spans(method, problem.line())
                              : !rewrite.imports.isEmpty());
            })
        .toList();
  }

  private List<TestClass> classesOf(Set<String> ids) {
    Map<TestClass, Set<String>> methods = new LinkedHashMap<>();
    rewrites.values().stream()
        .filter(rewrite -> ids.contains(rewrite.id))
        .forEach(
            rewrite ->
                methods
                    .computeIfAbsent(
                        new TestClass(rewrite.testClass.unit(), rewrite.testClass.name(), ""),
                        key -> new HashSet<>())
                    .add(rewrite.id.substring(rewrite.id.indexOf('/') + 1)));
    return methods.entrySet().stream()
        .map(
            entry ->
                new TestClass(
                    entry.getKey().unit(),
                    entry.getKey().name(),
                    entry.getValue().stream().map(Pattern::quote).collect(joining("|"))))
        .toList();
  }
}
