package dev.holdfast.suite.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.suite.Runner;
import dev.holdfast.suite.Runners;
import dev.holdfast.suite.report.ConsoleReporter;
import dev.holdfast.suite.report.JUnitXmlReporter;
import dev.holdfast.suite.report.JsonReporter;
import dev.holdfast.suite.report.Report;
import dev.holdfast.suite.report.Reporter;
import dev.holdfast.suite.report.TapReporter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Runs suites with no other library: {@code SuiteMain [--tap | --json | --junit-xml] CLASS...}. */
public final class SuiteMain {
  private static final String USAGE = "Usage: SuiteMain [--tap | --json | --junit-xml] CLASS...";

  private SuiteMain() {}

  public static void main(String[] args) throws IOException {
    Writer out = new OutputStreamWriter(System.out, UTF_8);
    int status = run(Arrays.asList(args), out);
    out.flush();
    System.exit(status);
  }

  /** Returns 0 if the run succeeded, 1 if not, and 2 for bad arguments. */
  static int run(List<String> args, Appendable out) {
    Reporter reporter = new ConsoleReporter(out, false, false);
    List<Class<?>> suites = new ArrayList<>();
    for (String arg : args) {
      if (arg.equals("--tap")) {
        reporter = new TapReporter(out);
      } else if (arg.equals("--json")) {
        reporter = new JsonReporter(out);
      } else if (arg.equals("--junit-xml")) {
        reporter = new JUnitXmlReporter(out);
      } else {
        Optional<Class<?>> suite = load(arg).filter(SuiteClasses::isSuite);
        if (!suite.isPresent()) {
          System.err.println(arg + " is not a RunnableSuite on the class path.\n" + USAGE);
          return 2;
        }
        suites.add(suite.get());
      }
    }
    if (suites.isEmpty()) {
      System.err.println(USAGE);
      return 2;
    }
    Report report = new Report("suite", Collections.singletonList(reporter));
    boolean succeeded = true;
    for (Class<?> suite : suites) {
      Runner runner = Runners.reportingTo(report);
      SuiteClasses.run(suite, runner)
          .ifPresent(
              thrown -> {
                thrown.printStackTrace(System.err);
                report.problem(suite.getName() + " threw " + thrown);
              });
      runner.problems().forEach(report::problem);
      succeeded &= runner.succeeded();
    }
    return report.finish().succeeded() && succeeded ? 0 : 1;
  }

  private static Optional<Class<?>> load(String name) {
    try {
      return Optional.of(
          Class.forName(name, false, Thread.currentThread().getContextClassLoader()));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }
}
