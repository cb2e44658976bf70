package dev.holdfast.check.accept;

import dev.holdfast.check.CheckJob;
import dev.holdfast.check.DelegatedRun;
import dev.holdfast.check.Session;
import dev.holdfast.check.compile.Build;
import dev.holdfast.check.compile.CompileErrors;
import dev.holdfast.check.delegate.UnsupportedFeatures;
import dev.holdfast.check.run.ClassResult;
import dev.holdfast.check.run.TestClass;
import dev.holdfast.core.settings.SecretMasker;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes the present behaviour as intended. Only a test that then passes is rewritten. */
public final class Accept {
  /** Decides on each change, once it has been shown. */
  public interface Chooser {
    boolean agrees(String question) throws IOException;
  }

  private final CheckJob job;
  private final Session session;
  private final Chooser chooser;
  private final PrintStream out;
  private boolean hasRemovedTests;

  private Accept(CheckJob job, Session session, Chooser chooser) {
    this.job = job;
    this.session = session;
    this.chooser = chooser;
    out = job.out();
  }

  /** What is left when the command ends. */
  public enum Outcome {
    PASSING,
    FAILING,
    INCONCLUSIVE
  }

  public static Outcome run(CheckJob job, Chooser chooser, boolean removeGone) throws IOException {
    try (Session session = new Session(job, "check")) {
      Accept accept = new Accept(job, session, chooser);
      Build build = session.build();
      Optional<DelegatedRun> delegated = session.findDelegatedRun(build);
      // Otherwise a class that seems to be gone may be one that only the build tool compiles.
      boolean compilesAll =
          delegated.isEmpty() || UnsupportedFeatures.findInCompilation(build).isEmpty();
      try {
        if (compilesAll && !accept.compile(build, removeGone)) {
          return Outcome.FAILING;
        }
        return delegated.isPresent()
            ? accept.rewriteIfReproduced(build, delegated.get())
            : accept.rewrite(build, results -> true);
      } catch (CompileErrors errors) {
        throw session.refuse(errors);
      }
    }
  }

  private Outcome rewriteIfReproduced(Build build, DelegatedRun delegated)
      throws IOException, CompileErrors {
    BuildVerdict verdict = BuildVerdict.obtain(delegated).orElseThrow(session::noTestsFound);
    if (!verdict.summary().failed()) {
      out.println("Nothing to accept: no test fails.");
      return Outcome.PASSING;
    }
    try {
      build.update(Map.of());
    } catch (CompileErrors needsTheBuildTool) {
      return reportNotReproduced();
    }
    return rewrite(build, verdict::agreesWith);
  }

  private Outcome reportNotReproduced() {
    job.progress().close();
    out.println(
        "Accepted nothing: Holdfast cannot reproduce the failures without the build tool."
            + " Edit the tests that \"holdfast check\" lists.");
    return Outcome.INCONCLUSIVE;
  }

  /** Returns false if tests stand in the way whose method is gone. */
  private boolean compile(Build build, boolean removeGone) throws IOException, CompileErrors {
    try {
      build.update(Map.of());
      return true;
    } catch (CompileErrors errors) {
      GoneTests gone = new GoneTests(build, errors);
      if (gone.all().isEmpty()) {
        throw errors;
      }
      job.progress().close();
      List<GoneTests.Gone> chosen = new ArrayList<>();
      for (GoneTests.Gone test : gone.all()) {
        out.println("GONE " + test.id() + ": " + test.missing());
        if (removeGone
            && job.patterns().match(test.className(), test.method().getName().toString())
            && chooser.agrees("Remove this test?")) {
          chosen.add(test);
        }
      }
      if (!chosen.isEmpty()) {
        gone.remove(chosen);
        hasRemovedTests = true;
        out.println("Removed " + count(chosen.size()) + ".");
      }
      if (chosen.size() < gone.all().size()) {
        out.println(
            count(gone.all().size() - chosen.size())
                + " cannot compile. Edit, or remove with \"holdfast accept --remove-gone\".");
        return false;
      }
      build.update(Map.of());
      return true;
    }
  }

  private Outcome rewrite(Build build, Predicate<List<ClassResult>> isReproduced)
      throws IOException, CompileErrors {
    List<TestClass> classes = TestClass.allIn(build, job.patterns());
    Drafting drafting =
        new Drafting(build, session.limits(), SecretMasker.forDirectory(job.settingsFolder()));
    List<ClassResult> results = drafting.run(classes, session.progressThrough(classes));
    if (!isReproduced.test(results)) {
      return reportNotReproduced();
    }
    if (results.stream().allMatch(result -> result.tests().isEmpty())) {
      if (hasRemovedTests) {
        return Outcome.PASSING;
      }
      throw session.noTestsFound();
    }
    drafting.settle(results);
    job.progress().close();
    List<Rewrite> chosen = new ArrayList<>();
    for (Rewrite rewrite : drafting.rewrites()) {
      out.println(rewrite.id);
      rewrite.difference().forEach(line -> out.println("    " + line));
      if (chooser.agrees("Accept this change?")) {
        chosen.add(rewrite);
      }
    }
    for (TestFile file : chosen.stream().map(rewrite -> rewrite.file).distinct().toList()) {
      file.write(file.with(chosen));
    }
    drafting.refusals().forEach((id, reason) -> out.println("KEPT " + id + ": " + reason));
    int left = drafting.refusals().size() + drafting.rewrites().size() - chosen.size();
    session.moveBaselineOn(left > 0);
    if (chosen.isEmpty() && left == 0) {
      out.println("Nothing to accept: no test fails.");
    } else {
      String advice =
          drafting.refusals().isEmpty()
              ? ""
              : " Edit those marked KEPT, or delete them and record again.";
      out.println(
          "Accepted "
              + count(chosen.size())
              + (left == 0 ? "." : "; " + left + " still failing." + advice));
    }
    return left == 0 ? Outcome.PASSING : Outcome.FAILING;
  }

  private static String count(int tests) {
    return tests + (tests == 1 ? " test" : " tests");
  }
}
