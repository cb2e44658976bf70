package dev.holdfast.checkworker;

import dev.holdfast.checkworker.protocol.RunClass;
import dev.holdfast.checkworker.protocol.TestOutcome;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs JUnit 4, and the JUnit 3 style that it supports, with the project's own jar. */
final class JUnit4Tests extends RunListener {
  private final ClassRun run;
  private final Map<Description, TestOutcome> running = new ConcurrentHashMap<>();

  private JUnit4Tests(ClassRun run) {
    this.run = run;
  }

  static void run(Class<?> testClass, RunClass request, ClassRun run) {
    // Of a class that the Platform has run, only JUnit 4's own test methods can be left.
    boolean hasTests =
        run.foundTests()
            ? Modifier.isPublic(testClass.getModifiers()) && hasTestMethods(testClass)
            : hasTestMethods(testClass) || isRunAnotherWay(testClass);
    if (!hasTests) {
      return;
    }
    Runner runner = Request.aClass(testClass).getRunner();
    try {
      new Wanted(testClass, request, run).apply(runner);
    } catch (NoTestsRemainException e) {
      return;
    }
    JUnitCore junit = new JUnitCore();
    junit.addListener(new JUnit4Tests(run));
    junit.run(runner);
  }

  private static boolean hasTestMethods(Class<?> type) {
    return hasMethod(type, method -> method.isAnnotationPresent(Test.class));
  }

  private static boolean isRunAnotherWay(Class<?> type) {
    return type.isAnnotationPresent(RunWith.class)
        || junit.framework.Test.class.isAssignableFrom(type)
        || hasMethod(
            type,
            method ->
                method.getName().equals("suite")
                    && Modifier.isPublic(method.getModifiers())
                    && junit.framework.Test.class.isAssignableFrom(method.getReturnType()));
  }

  private static boolean hasMethod(Class<?> type, Predicate<Method> wanted) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      if (Arrays.stream(each.getDeclaredMethods()).anyMatch(wanted)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void testStarted(Description description) {
    run.start(running.computeIfAbsent(description, JUnit4Tests::outcomeOf));
  }

  @Override
  public void testFailure(Failure failure) {
    TestOutcome started = running.get(failure.getDescription());
    TestOutcome test = started == null ? outcomeOf(failure.getDescription()) : started;
    run.fail(test, failure.getException());
    if (started == null) {
      run.end(test);
    }
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    String reason = Failures.messageOf(failure.getException());
    TestOutcome started = running.get(failure.getDescription());
    if (started == null) {
      run.skip(outcomeOf(failure.getDescription()), reason);
    } else {
      started.skipped = reason;
    }
  }

  @Override
  public void testIgnored(Description description) {
    run.skip(outcomeOf(description), "ignored");
  }

  @Override
  public void testFinished(Description description) {
    TestOutcome test = running.remove(description);
    if (test != null) {
      run.end(test);
    }
  }

  private static TestOutcome outcomeOf(Description description) {
    String name = description.getMethodName();
    return name == null
        ? new TestOutcome(description.getClassName(), "", "(class)")
        : new TestOutcome(description.getClassName(), name.replaceFirst("(?s)\\[.*", ""), name);
  }

  private static final class Wanted extends Filter {
    private final Class<?> testClass;
    private final RunClass request;
    private final ClassRun run;

    Wanted(Class<?> testClass, RunClass request, ClassRun run) {
      this.testClass = testClass;
      this.request = request;
      this.run = run;
    }

    @Override
    public boolean shouldRun(Description description) {
      if (!description.isTest()) {
        return description.getChildren().stream().anyMatch(this::shouldRun);
      }
      TestOutcome test = outcomeOf(description);
      return run.wants(test.className, test.method)
          && (request.includeTags.isEmpty() || isIn(description, request.includeTags))
          && (request.excludeTags.isEmpty() || !isIn(description, request.excludeTags));
    }

    private boolean isIn(Description description, List<String> categories) {
      return new Categories(description, testClass).match(categories);
    }

    @Override
    public String describe() {
      return "the selected tests";
    }
  }
}
