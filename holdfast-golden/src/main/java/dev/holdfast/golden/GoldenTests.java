package dev.holdfast.golden;

import dev.holdfast.core.Progress;
import dev.holdfast.golden.cases.GoldenCase;
import dev.holdfast.suite.report.Result;
import dev.holdfast.suite.report.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Gives golden-file cases to a JUnit {@code @TestFactory}. */
public final class GoldenTests {
  private GoldenTests() {}

  /**
   * A test for each case and a container for each folder. JUnit closes the stream, which cleans up.
   */
  public static Stream<DynamicNode> of(Golden golden) {
    Progress progress = Progress.onStandardError();
    Session session = golden.open(progress);
    session.warnings().forEach(progress::say);
    return nodes(session, session.cases(), 0).onClose(session::close);
  }

  private static Stream<DynamicNode> nodes(Session session, List<GoldenCase> cases, int depth) {
    List<DynamicNode> nodes = new ArrayList<>();
    Map<String, List<GoldenCase>> groups = new LinkedHashMap<>();
    for (GoldenCase source : cases) {
      if (source.groups().size() == depth) {
        nodes.add(
            DynamicTest.dynamicTest(label(source.name()), () -> require(session.run(source))));
      } else {
        groups.computeIfAbsent(source.groups().get(depth), unused -> new ArrayList<>()).add(source);
      }
    }
    groups.forEach(
        (name, members) ->
            nodes.add(
                DynamicContainer.dynamicContainer(
                    label(name), nodes(session, members, depth + 1))));
    return nodes.stream();
  }

  /** JUnit refuses a blank name. */
  private static String label(String name) {
    return name.isBlank() ? '"' + name + '"' : name;
  }

  private static void require(Result result) {
    if (result.verdict().failsRun()) {
      throw new AssertionFailedError(result + "\n" + result.detail());
    }
    if (result.verdict() != Verdict.PASS) {
      throw new TestAbortedException(result.toString());
    }
  }
}
