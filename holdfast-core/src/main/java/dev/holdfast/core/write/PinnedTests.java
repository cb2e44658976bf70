package dev.holdfast.core.write;

import dev.holdfast.core.layout.Imports;
import dev.holdfast.core.layout.JavaText;
import dev.holdfast.core.select.Candidate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the existing tests of one package do and expect, as a tree of their steps. */
public final class PinnedTests {
  /** The opening of a test method, with its name as the group. */
  public static final Pattern TEST =
      Pattern.compile("@(?:[\\w.]+\\.)?Test\\b[^;]*?\\bvoid\\s+([\\w$]+)\\s*\\([^;{]*\\{");

  private static final class Node {
    final Map<String, Node> next = new HashMap<>();

    /** What is expected here, and the first test to expect it. */
    final Map<Step, String> claims = new LinkedHashMap<>();
  }

  private final Node start = new Node();

  void add(String className, String source) {
    JavaText code = JavaText.of(source);
    for (Matcher test = TEST.matcher(code.mask()); test.find(); ) {
      Node node = start;
      for (Step step : Step.in(code.slice(test.end(), code.closing(test.end() - 1)))) {
        node = node.next.computeIfAbsent(step.action(), action -> new Node());
        node.claims.putIfAbsent(step, className + "#" + test.group(1));
      }
    }
  }

  /** Whether existing tests take the same steps and assert all that this one does. */
  public boolean contains(Candidate test) {
    if (start.next.isEmpty()) {
      return false;
    }
    Node node = start;
    for (Step step : stepsOf(test)) {
      node = node.next.get(step.action());
      if (node == null || (!step.expected().isEmpty() && !node.claims.containsKey(step))) {
        return false;
      }
    }
    return true;
  }

  /** Class#method of the existing test that first took this one's steps to their end. */
  public Optional<String> testLike(Candidate test) {
    Node node = start;
    String id = null;
    for (Step step : stepsOf(test)) {
      node = node.next.get(step.action());
      if (node == null) {
        return Optional.empty();
      }
      id = node.claims.getOrDefault(step, node.claims.values().iterator().next());
    }
    return Optional.ofNullable(id);
  }

  /** An existing test that expects something else after the same steps. */
  public Optional<Conflict> conflictWith(Candidate test) {
    Node node = start;
    for (Step step : start.next.isEmpty() ? List.<Step>of() : stepsOf(test)) {
      node = node.next.get(step.action());
      if (node == null) {
        break;
      }
      for (Map.Entry<Step, String> claim : node.claims.entrySet()) {
        if (!node.claims.containsKey(step) && claim.getKey().contradicts(step)) {
          String pinned = claim.getKey().describeOutcome();
          return Optional.of(
              new Conflict(claim.getValue(), step.action(), pinned, step.describeOutcome()));
        }
      }
    }
    return Optional.empty();
  }

  private static List<Step> stepsOf(Candidate test) {
    return Step.in(JavaText.of(Imports.plain(test.text()).replace('\n', ';')));
  }
}
