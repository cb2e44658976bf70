package dev.holdfast.core.layout;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.holdfast.core.select.Candidate;
import dev.holdfast.worker.protocol.Framework;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Shares tests out among files: FooTest for the class Foo, unless that is full or the user's. */
public final class Layout {
  /** A file is full at about two thousand lines. */
  private static final int MOST_CHARACTERS = 90_000;

  private static final int CHARACTERS_AROUND_A_TEST = 80;

  private static final Comparator<Candidate> READING_ORDER =
      Comparator.comparing(Candidate::methodName)
          .thenComparing(test -> test.draft().method)
          .thenComparingInt(test -> test.text().length())
          .thenComparing(Candidate::text);

  private final Framework framework;
  private final Predicate<String> classExists;
  private final Function<String, Optional<String>> existingSource;
  private final Isolation isolation;
  private final Set<String> avoided = new HashSet<>();

  /**
   * @param classExists whether the program has a class of this name
   * @param existingSource the text of the test class of this name, if the user has one
   */
  public Layout(
      Framework framework,
      Predicate<String> classExists,
      Function<String, Optional<String>> existingSource,
      Isolation isolation) {
    this.isolation = isolation;
    this.framework = framework;
    this.classExists = classExists;
    this.existingSource = existingSource;
  }

  /** For a current JUnit, in a build that is not known to run tests in parallel. */
  public Layout(
      Framework framework,
      Predicate<String> classExists,
      Function<String, Optional<String>> existingSource) {
    this(
        framework,
        classExists,
        existingSource,
        new Isolation(
            framework == Framework.JUNIT4 ? Isolation.Mechanism.RULE : Isolation.Mechanism.ISOLATED,
            false));
  }

  /** Stops adding to an existing file, whose own tests no longer compile. */
  public void avoid(TestSource source) {
    avoided.add(source.className());
  }

  public List<TestSource> layOut(List<Candidate> tests) {
    List<TestSource> sources = new ArrayList<>();
    boolean hasEffects = Isolation.hasJvmWideEffects(tests);
    tests.stream()
        .sorted(READING_ORDER)
        .collect(groupingBy(Layout::subject, TreeMap::new, toList()))
        .forEach((subject, group) -> layOut(subject, group, hasEffects, sources));
    return sources;
  }

  private void layOut(
      String subject, List<Candidate> tests, boolean anyHasEffects, List<TestSource> sources) {
    String packageName = tests.get(0).draft().testPackage;
    String stem = isUsers(subject + "Test") ? subject + "Recorded" : subject;
    List<Candidate> left = tests;
    for (int part = 1; !left.isEmpty(); part++) {
      String className = stem + (part == 1 ? "" : "Part" + part) + "Test";
      String before = existingSource.apply(className).orElse(null);
      int room = MOST_CHARACTERS - (before == null ? 0 : before.length());
      if (room > 0 && !isUsers(className)) {
        int count = countThatFits(left, room);
        String simpleName = className.substring(className.lastIndexOf('.') + 1);
        sources.add(
            new TestClassText(framework, packageName, simpleName, this::exists)
                .write(before, left.subList(0, count), isolation, anyHasEffects));
        left = left.subList(count, left.size());
      }
    }
  }

  /** At least one test, and whole methods where that can be. */
  private static int countThatFits(List<Candidate> tests, int room) {
    int wholeMethods = 0;
    for (int count = 1; count < tests.size(); count++) {
      if (!tests.get(count).methodName().equals(tests.get(count - 1).methodName())) {
        wholeMethods = count;
      }
      room -= Imports.plain(tests.get(count).text()).length() + CHARACTERS_AROUND_A_TEST;
      if (room < 0) {
        return wholeMethods > 0 ? wholeMethods : count;
      }
    }
    return tests.size();
  }

  private boolean isUsers(String className) {
    String annotation = TestClassText.annotationPackage(framework) + ".Test";
    return existingSource
        .apply(className)
        .map(
            text ->
                avoided.contains(className)
                    || Seal.open(text).isEmpty()
                    || !text.contains(annotation))
        .orElseGet(() -> classExists.test(className));
  }

  private boolean exists(String className) {
    return classExists.test(className) || existingSource.apply(className).isPresent();
  }

  private static String subject(Candidate test) {
    String tested = test.draft().testedClass;
    return Imports.qualify(test.draft().testPackage, tested.substring(tested.lastIndexOf('.') + 1));
  }
}
