package dev.holdfast.core.explore;

import dev.holdfast.agent.rules.Rules;
import dev.holdfast.core.Progress;
import dev.holdfast.core.WorkFolder;
import dev.holdfast.core.findings.Finding;
import dev.holdfast.core.findings.ReplayFile;
import dev.holdfast.core.layout.Imports;
import dev.holdfast.core.layout.Layout;
import dev.holdfast.core.layout.TestSource;
import dev.holdfast.core.program.ClassPathBuilder;
import dev.holdfast.core.program.Program;
import dev.holdfast.core.select.Candidate;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.verify.Failure;
import dev.holdfast.core.verify.TestTarget;
import dev.holdfast.core.verify.Verifier;
import dev.holdfast.core.workers.Installation;
import dev.holdfast.core.workers.Jvm;
import dev.holdfast.explore.search.Crash;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import dev.holdfast.worker.guard.FileTrees;
import dev.holdfast.worker.protocol.Draft;
import dev.holdfast.worker.protocol.Framework;
import dev.holdfast.worker.protocol.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * A crash in a replay file: the statements of a test that fails for as long as it happens.
 *
 * @param statements with their type names marked, as in a draft
 */
public record CrashFinding(
    String message,
    String javaHome,
    List<String> classPath,
    String testPackage,
    String testedClass,
    String method,
    List<String> statements,
    List<Draft.Trait> traits,
    List<Statement.Role> roles) {
  public static final String KIND = "crash";

  private static final Pattern ACT = Pattern.compile("assertDoesNotThrow\\(\\(\\) -> (.*)\\)");

  public CrashFinding {
    Stream.of(message, javaHome, classPath, testPackage, testedClass, method, traits)
        .forEach(Objects::requireNonNull);
    if (statements.isEmpty() || statements.size() != roles.size() || !method.contains("#")) {
      throw new IllegalArgumentException("its statements are incomplete");
    }
    // The test's file is named after these.
    if (!SourceVersion.isName(Imports.qualify(testPackage, testedClass))) {
      throw new IllegalArgumentException("it does not name a class");
    }
  }

  static List<Finding> saveAll(Collection<Crash> crashes, Program program, WorkFolder work)
      throws IOException {
    List<Finding> findings = new ArrayList<>();
    SecretMasker masker = SecretMasker.forDirectory(work.root());
    for (Crash crash : crashes) {
      String message = masker.mask(crash.message);
      Draft draft = crash.reproduction;
      List<String> statements = draft.statements.stream().map(each -> each.text).toList();
      Path file = work.folder("findings").resolve("crash-%08x.json".formatted(message.hashCode()));
      ReplayFile.write(
          file,
          KIND,
          new CrashFinding(
              message,
              program.jvm().home().toString(),
              program.classPath().stream().map(Path::toString).toList(),
              draft.testPackage,
              draft.testedClass,
              draft.method,
              statements,
              List.copyOf(draft.traits),
              draft.statements.stream().map(each -> each.role).toList()));
      findings.add(
          new Finding(
              message, statements.stream().map(CrashFinding::readable).toList(), file, null));
    }
    return findings;
  }

  private static String readable(String statement) {
    String plain = Imports.plain(statement);
    Matcher act = ACT.matcher(plain);
    return (act.matches() ? act.group(1) : plain) + ";";
  }

  /** Compiles the test against the classes as they are now, and runs it. */
  public Result replay(Installation installation, Rules rules, WorkFolder work, Progress progress)
      throws IOException {
    ClassPathBuilder builder = new ClassPathBuilder(work);
    for (String entry : classPath) {
      builder.add(Path.of(entry));
    }
    Program program = new Program(Jvm.of(Path.of(javaHome)), builder.build(), List.of());
    Path folder = Files.createTempDirectory(work.folder("replay"), "crash");
    try {
      Verifier verifier =
          new Verifier(
              installation,
              new TestTarget(program, Framework.JUNIT5, null, List.of(), rules),
              folder,
              2,
              0);
      List<Candidate> test = List.of(new Candidate(draft()));
      List<TestSource> sources =
          new Layout(
                  Framework.JUNIT5, program.classes().names()::contains, name -> Optional.empty())
              .layOut(test);
      List<Failure> broken = verifier.compile(sources, source -> {});
      if (!verifier.hasCompiled(sources.get(0))) {
        return result(
            Verdict.SKIP,
            "Its steps no longer compile. "
                + broken.stream().map(Failure::detail).findFirst().orElse(""));
      }
      List<Failure> failures = verifier.run(sources, test, Long.MAX_VALUE, progress);
      return failures.isEmpty()
          ? result(Verdict.PASS, "It no longer happens.")
          : result(Verdict.FAIL, "It still happens: " + failures.get(0).detail());
    } finally {
      FileTrees.delete(folder);
    }
  }

  private Result result(Verdict verdict, String text) {
    return Result.of(List.of(), message, verdict).withMessage(text);
  }

  private Draft draft() {
    Draft draft = new Draft(testPackage, testedClass, method);
    draft.names.add("doesNotCrash");
    draft.traits.addAll(traits);
    for (int i = 0; i < statements.size(); i++) {
      draft.statements.add(new Statement(roles.get(i), statements.get(i)));
    }
    return draft;
  }
}
